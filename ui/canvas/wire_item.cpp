#include "ui/canvas/wire_item.hpp"

#include <QPainter>
#include <QStyleOptionGraphicsItem>

#include "ui/theme/theme.hpp"

namespace tenon::ui {
namespace {

constexpr double kHitBand = 12;

}  // namespace

WireItem::WireItem(std::string source, InputPort target)
    : source_(std::move(source)), target_(std::move(target)) {
  setFlag(ItemIsSelectable);
  setAcceptHoverEvents(true);
  setZValue(-1);
}

void WireItem::setEnds(QPointF output, QPointF input) {
  const QPointF pull(std::clamp(std::abs(input.x() - output.x()) / 2, 32.0, 160.0), 0);
  QPainterPath curve(output);
  curve.cubicTo(output + pull, input - pull, input);
  if (curve == curve_) return;
  prepareGeometryChange();
  curve_ = curve;
}

QRectF WireItem::boundingRect() const { return curve_.controlPointRect() + (QMarginsF() + kHitBand / 2); }

QPainterPath WireItem::shape() const {
  return QPainterPathStroker(QPen(Qt::black, kHitBand)).createStroke(curve_);
}

void WireItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget*) {
  const bool inHand = (flags() & ItemIsSelectable) == 0;
  const bool lit = inHand || option->state.testAnyFlags(QStyle::State_Selected | QStyle::State_MouseOver);
  painter->strokePath(curve_, QPen(color(lit ? Role::Accent : Role::Outline), isSelected() ? 2.5 : 1.5));
}

}  // namespace tenon::ui
