#pragma once

#include <QGraphicsItem>
#include <QPainterPath>

#include "ui/document/graph_gestures.hpp"

namespace tenon::ui {

class WireItem : public QGraphicsItem {
 public:
  enum : int {
    Type = UserType + 2
  };  // NOLINT(performance-enum-size): the form that qgraphicsitem_cast reads.

  WireItem(std::string source, InputPort target);

  const std::string& source() const { return source_; }
  const InputPort& target() const { return target_; }
  void setEnds(QPointF output, QPointF input);

  int type() const override { return Type; }
  QRectF boundingRect() const override;
  QPainterPath shape() const override;
  void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

 private:
  std::string source_;
  InputPort target_;
  QPainterPath curve_;
};

}  // namespace tenon::ui
