#include "ui/canvas/box_drag.hpp"

#include <algorithm>

namespace tenon::ui {

BoxDrag::BoxDrag(GraphScene& scene, QPointF start)
    : scene_(scene), start_(start), before_(scene.document().selection()) {
  box_.setPen(QPen(color(Role::Accent), 0));
  box_.setBrush(tint(Role::Accent, 0.08));
  box_.setZValue(2);
  scene.addItem(&box_);
}

void BoxDrag::moveTo(QPointF point) {
  box_.setRect(QRectF(start_, point).normalized());
  StepNames names = before_;
  for (const NodeItem* node : scene_.shownNodes())
    if (node->sceneBoundingRect().intersects(box_.rect() + (QMarginsF() + 1)))
      for (std::string& name : scene_.stepsOf(*node))
        if (!std::ranges::contains(before_, name)) names.push_back(std::move(name));
  scene_.document().select(std::move(names));
}

}  // namespace tenon::ui
