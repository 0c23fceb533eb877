#include "ui/theme/theme.hpp"

#include <QApplication>
#include <QFontDatabase>
#include <QPainter>
#include <QStyleHints>
#include <QToolTip>
#include <array>

#include "ui/theme/style.hpp"

namespace tenon::ui {
namespace {

constexpr int kBodyPixels = 13;

/// By Role: light, then dark.
constexpr std::array<std::array<QRgb, 2>, 11> kColors{{{0xF4F5F7, 0x15181D},
                                                       {0xFFFFFF, 0x20242B},
                                                       {0xDDE1E6, 0x333A44},
                                                       {0x7D8792, 0x737E8B},
                                                       {0x1C2128, 0xE6E9EE},
                                                       {0x59636E, 0x9DA7B3},
                                                       {0x2457D6, 0x7AA7FF},
                                                       {0x0B7A6B, 0x3FC9B0},
                                                       {0x9A5B00, 0xF0B24A},
                                                       {0xC4262E, 0xFF8585},
                                                       {0x7A3FC9, 0xC09BFF}}};

struct Look {
  ThemeChoice choice = ThemeChoice::System;
  bool dark = false;
  double scale = 1;
};

Look& look() {
  static Look current;
  return current;
}

QPalette themePalette() {
  QPalette palette(color(Role::Surface), color(Role::Surface));
  const auto assign = [&](Role role, std::initializer_list<QPalette::ColorRole> targets) {
    for (const auto target : targets) palette.setColor(target, color(role));
  };
  assign(Role::Surface, {QPalette::Base, QPalette::ToolTipBase, QPalette::HighlightedText, QPalette::Light});
  assign(Role::Canvas, {QPalette::AlternateBase});
  assign(Role::Divider, {QPalette::Mid, QPalette::Midlight, QPalette::Dark});
  assign(Role::Text, {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText});
  assign(Role::Accent, {QPalette::Highlight, QPalette::Accent});
  for (const Role role : {Role::Muted, Role::Accent, Role::Warning, Role::Error})
    assign(role, {paletteRole(role)});
  for (const auto text : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
    palette.setColor(QPalette::Disabled, text, tint(Role::Muted, 0.55));
  return palette;
}

void applyTheme() {
  const bool systemIsDark = QApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark;
  look().dark = look().choice == ThemeChoice::System ? systemIsDark : look().choice == ThemeChoice::Dark;
  QApplication::setPalette(themePalette());
  QToolTip::setPalette(themePalette());
}

}  // namespace

void installLook() {
  look().scale =
      std::max(1.0, static_cast<double>(QFontInfo(QApplication::font()).pixelSize()) / kBodyPixels);
  QApplication::setStyle(makeStyle());
  QApplication::setFont(font(TextStyle::Body));
  QObject::connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, qApp, applyTheme);
  applyTheme();
}

void chooseTheme(ThemeChoice choice) {
  look().choice = choice;
  applyTheme();
}

QColor color(Role role) { return kColors.at(static_cast<std::size_t>(role)).at(look().dark ? 1 : 0); }

QColor tint(Role role, double opacity) {
  QColor tinted = color(role);
  tinted.setAlphaF(static_cast<float>(opacity));
  return tinted;
}

QPalette::ColorRole paletteRole(Role role) {
  switch (role) {
    case Role::Muted: return QPalette::PlaceholderText;
    case Role::Accent: return QPalette::Link;
    case Role::Warning: return QPalette::LinkVisited;
    case Role::Error: return QPalette::BrightText;
    default: return QPalette::WindowText;
  }
}

int px(int size) { return qRound(size * look().scale); }

QFont unscaledFont(TextStyle style) {
  using enum TextStyle;
  QFont result = style == Code ? QFontDatabase::systemFont(QFontDatabase::FixedFont) : QApplication::font();
  result.setPixelSize(style == Small || style == SmallStrong ? 11
                      : style == Title                       ? 15
                      : style == Code                        ? 12
                                                             : kBodyPixels);
  result.setWeight(style == Strong || style == SmallStrong || style == Title ? QFont::DemiBold
                                                                             : QFont::Normal);
  result.setFeature("tnum", 1);
  return result;
}

QFont font(TextStyle style) {
  QFont result = unscaledFont(style);
  result.setPixelSize(px(result.pixelSize()));
  return result;
}

void paintBox(QPainter& painter, const QRectF& rect, double radius, const QColor& fill, const QColor& outline,
              double outlineWidth) {
  const double inset = outline.alpha() == 0 ? 0 : outlineWidth / 2;
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(outline, outlineWidth));
  painter.setBrush(fill);
  painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius - inset, radius - inset);
  painter.restore();
}

void paintLine(QPainter& painter, const QRectF& rect, const QString& text, const QFont& font,
               const QColor& color, Qt::Alignment alignment) {
  painter.setFont(font);
  painter.setPen(color);
  painter.drawText(
      rect, static_cast<int>((alignment | Qt::AlignVCenter).toInt()) | Qt::TextSingleLine | Qt::TextDontClip,
      QFontMetricsF(font).elidedText(text, Qt::ElideRight, rect.width()));
}

}  // namespace tenon::ui
