#include "ui/join/venn_button.hpp"

#include <QPainter>
#include <QPainterPath>
#include <array>

#include "ui/document/text.hpp"
#include "ui/join/join_words.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {

VennButton::VennButton(JoinKind kind, bool wide) : kind_(kind), wide_(wide) {
  const std::array<std::array<QString, 3>, 4> words{
      {{tr("Inner"), tr("Inner join"), tr("Keeps only the rows that match.")},
       {tr("Left"), tr("Left join"), tr("Also keeps the first input's unmatched rows.")},
       {tr("Right"), tr("Right join"), tr("Also keeps the later input's unmatched rows.")},
       {tr("Outer"), tr("Outer join"), tr("Keeps every input's unmatched rows.")}}};
  const auto& [word, title, meaning] = words.at(static_cast<std::size_t>(kind));
  named(this, "inspector.type." + toQt(joinKindName(kind)), title);
  title_ = title;
  meaning_ = meaning;
  setText(word);
  setAccessibleDescription(meaning);
  setCheckable(true);
  setFocusPolicy(Qt::TabFocus);
  setAttribute(Qt::WA_Hover);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void VennButton::showRows(std::optional<std::uint64_t> rows, bool stale) {
  stale_ = stale;
  figure_ = rows ? JoinWords::count(*rows) : stale ? tr("counting") : QString();
  setAccessibleName(figure_.isEmpty() ? title_ : tr("%1, %2").arg(title_, rows ? rowsText(*rows) : figure_));
  setToolTip(accessibleName() + '\n' + meaning_);
  update();
}

QSize VennButton::sizeHint() const { return {px(56), px(wide_ ? 46 : 68)}; }

void VennButton::paintCircles(QPainter& painter, QPointF centre, Role ink) const {
  const double radius = px(10);
  QPainterPath left;
  left.addEllipse(centre - QPointF(radius * 0.6, 0), radius, radius);
  const QPainterPath right = left.translated(radius * 1.2, 0);
  painter.setRenderHint(QPainter::Antialiasing);
  QPainterPath kept;
  kept.setFillRule(Qt::WindingFill);
  if (kind_ != JoinKind::Right) kept.addPath(left);
  if (kind_ == JoinKind::Right || kind_ == JoinKind::Outer) kept.addPath(right);
  if (kind_ == JoinKind::Inner) painter.setClipPath(right);
  painter.fillPath(kept, tint(ink, 0.4));
  painter.setClipping(false);
  for (const QPainterPath& circle : {left, right}) painter.strokePath(circle, QPen(color(ink), 1.3));
}

void VennButton::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  const Role ink = isChecked() ? Role::Accent : Role::Muted;
  paintBox(painter, rect(), px(6), tint(ink, isChecked() || underMouse() ? 0.1 : 0),
           color(hasFocus() || isChecked() ? Role::Accent : Role::Divider), hasFocus() ? 2 : 1);
  paintCircles(painter, wide_ ? QPointF(px(24), height() / 2.0) : QPointF(width() / 2.0, px(18)), ink);

  const int left = px(wide_ ? 47 : 2);
  QRectF line(left, px(wide_ ? 6 : 31), width() - left - px(wide_ ? 6 : 2), px(16));
  if (wide_ && figure_.isEmpty()) line.translate(0, px(9));
  const Qt::Alignment alignment = wide_ ? Qt::AlignLeft : Qt::AlignHCenter;
  paintLine(painter, line, text(), ui::font(TextStyle::Small), color(ink), alignment);
  // A count is never cut short: its digits shrink instead.
  QFont digits = ui::font(wide_ ? TextStyle::Strong : TextStyle::SmallStrong);
  while (digits.pixelSize() > px(7) && QFontMetricsF(digits).horizontalAdvance(figure_) > line.width())
    digits.setPixelSize(digits.pixelSize() - 1);
  paintLine(painter, line.translated(0, px(wide_ ? 17 : 16)), figure_, digits,
            tint(isChecked() ? Role::Accent : Role::Text, stale_ ? 0.45 : 1), alignment);
}

}  // namespace tenon::ui
