#pragma once

#include <QGraphicsRectItem>

#include "ui/canvas/drag.hpp"
#include "ui/canvas/graph_scene.hpp"

namespace tenon::ui {

/// Adds the nodes that a box touches to the selection.
class BoxDrag : public Drag {
 public:
  BoxDrag(GraphScene& scene, QPointF start);

  void moveTo(QPointF point) override;
  void drop(QPointF point) override { moveTo(point); }

 private:
  GraphScene& scene_;
  QPointF start_;
  StepNames before_;
  QGraphicsRectItem box_;
};

}  // namespace tenon::ui
