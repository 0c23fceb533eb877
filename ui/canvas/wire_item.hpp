#pragma once

#include <QGraphicsItem>
#include <QPainterPath>

#include "ui/document/graph_gestures.hpp"

namespace tenon::ui {

/// How near the pointer must be to a wire to pick it, and to drop a step on it.
inline constexpr double kWirePickReach = 6;
inline constexpr double kWireDropReach = 20;

class WireItem : public QGraphicsItem {
 public:
  WireItem();

  const std::string& source() const { return source_.step; }
  const OutputPort& output() const { return source_; }
  const InputPort& target() const { return target_; }
  void link(OutputPort source, InputPort target);
  void setEnds(QPointF output, QPointF input);
  /// Marks the wire that is in the hand or under the pointer, or that a step would land on.
  void setTargeted(bool targeted);

  QPointF middle() const { return curve_.pointAtPercent(0.5); }
  /// Nothing if the curve is further away than `reach`.
  std::optional<double> distanceWithin(QPointF point, double reach) const;

  QRectF boundingRect() const override;
  void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

 private:
  OutputPort source_;
  InputPort target_;
  QLineF ends_;
  QPainterPath curve_;
  bool targeted_ = false;
};

}  // namespace tenon::ui
