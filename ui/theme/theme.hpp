// The colours, fonts and sizes of the whole window. Painted items ask here each time they paint, and widgets
// go through the application's palette, so a change of theme applies at once.
#pragma once

#include <QColor>
#include <QFont>
#include <QPalette>
#include <cstdint>

class QPainter;

namespace tenon::ui {

enum class Role : std::uint8_t {
  Canvas,
  Surface,
  Divider,
  Outline,
  Text,
  Muted,
  Accent,
  Matched,
  Warning,
  Error,
  Join
};
enum class ThemeChoice : std::uint8_t { System, Light, Dark };
enum class TextStyle : std::uint8_t { Body, Strong, Small, SmallStrong, Title, Code };

/// Call once, before any widget is made.
void installLook();
void chooseTheme(ThemeChoice choice);

QColor color(Role role);
/// The colour at an opacity, for tiles, hovers and selections.
QColor tint(Role role, double opacity = 0.12);
/// The palette role that carries a text colour, for QWidget::setForegroundRole.
QPalette::ColorRole paletteRole(Role role);

/// A size in the look's own units, which assume a 13 px font, scaled to the system's font.
int px(int size);
QFont font(TextStyle style);
/// For the canvas, whose zoom does the scaling.
QFont unscaledFont(TextStyle style);

/// A rounded box whose outline lies inside `rect`. Either colour may be transparent.
void paintBox(QPainter& painter, const QRectF& rect, double radius, const QColor& fill,
              const QColor& outline = Qt::transparent, double outlineWidth = 1);

/// One line of plain text, centred vertically and elided to fit.
void paintLine(QPainter& painter, const QRectF& rect, const QString& text, const QFont& font,
               const QColor& color, Qt::Alignment alignment = Qt::AlignLeft);

}  // namespace tenon::ui
