#include "ui/join/venn_button.hpp"

#include <QPainter>
#include <QPainterPath>
#include <array>

#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {

VennButton::VennButton(JoinKind kind) : kind_(kind) {
  const std::array<std::pair<QString, QString>, 4> words{
      {{tr("Inner"), tr("Keeps only the rows that match.")},
       {tr("Left"), tr("Also keeps the first input's unmatched rows.")},
       {tr("Right"), tr("Also keeps the later input's unmatched rows.")},
       {tr("Outer"), tr("Keeps every input's unmatched rows.")}}};
  const auto& [title, meaning] = words.at(static_cast<std::size_t>(kind));
  named(this, "inspector.type." + toQt(joinKindName(kind)), tr("%1 join").arg(title));
  setText(title);
  setToolTip(meaning);
  setAccessibleDescription(meaning);
  setCheckable(true);
  setFocusPolicy(Qt::TabFocus);
  setAttribute(Qt::WA_Hover);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

QSize VennButton::sizeHint() const { return {px(56), px(56)}; }

void VennButton::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  const Role ink = isChecked() ? Role::Accent : Role::Muted;
  paintBox(painter, rect(), px(6), tint(ink, isChecked() || underMouse() ? 0.1 : 0),
           color(hasFocus() || isChecked() ? Role::Accent : Role::Divider), hasFocus() ? 2 : 1);

  const double radius = px(11);
  const QPointF centre(width() / 2.0, px(21));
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

  paintLine(painter, QRectF(0, px(35), width(), px(16)), text(),
            ui::font(isChecked() ? TextStyle::SmallStrong : TextStyle::Small),
            color(isChecked() ? Role::Accent : Role::Text), Qt::AlignHCenter);
}

}  // namespace tenon::ui
