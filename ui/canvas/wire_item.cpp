#include "ui/canvas/wire_item.hpp"

#include <QPainter>
#include <algorithm>

#include "ui/theme/theme.hpp"

namespace tenon::ui {
namespace {

double distanceToSegment(QPointF point, QPointF from, QPointF to) {
  const QPointF run = to - from;
  const double along = QPointF::dotProduct(point - from, run) / std::max(QPointF::dotProduct(run, run), 1e-9);
  return QLineF(point, from + std::clamp(along, 0.0, 1.0) * run).length();
}

}  // namespace

WireItem::WireItem() {
  setFlag(ItemIsSelectable);
  setZValue(-1);
}

void WireItem::link(OutputPort source, InputPort target) {
  source_ = std::move(source);
  target_ = std::move(target);
  setSelected(false);
}

void WireItem::setEnds(QPointF output, QPointF input) {
  if (QLineF(output, input) == ends_) return;
  prepareGeometryChange();
  ends_ = {output, input};
  const QPointF pull(std::clamp(std::abs(ends_.dx()) / 2, 32.0, 160.0), 0);
  curve_ = QPainterPath(output);
  curve_.cubicTo(output + pull, input - pull, input);
}

void WireItem::setTargeted(bool targeted) {
  if (std::exchange(targeted_, targeted) != targeted) update();
}

std::optional<double> WireItem::distanceWithin(QPointF point, double reach) const {
  if (!(boundingRect() + (QMarginsF() + reach)).contains(point)) return std::nullopt;
  double least = HUGE_VAL;
  for (const QPolygonF& line : curve_.toSubpathPolygons())
    for (qsizetype end = 1; end < line.size(); ++end)
      least = std::min(least, distanceToSegment(point, line[end - 1], line[end]));
  return least <= reach ? std::optional(least) : std::nullopt;
}

QRectF WireItem::boundingRect() const { return curve_.controlPointRect() + (QMarginsF() + 2); }

void WireItem::paint(QPainter* painter, const QStyleOptionGraphicsItem*, QWidget*) {
  const bool lit = targeted_ || isSelected();
  painter->strokePath(curve_, QPen(color(lit ? Role::Accent : Role::Outline), isSelected() ? 3
                                                                              : lit        ? 2
                                                                                           : 1.5));
}

}  // namespace tenon::ui
