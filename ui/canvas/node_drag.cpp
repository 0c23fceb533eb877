#include "ui/canvas/node_drag.hpp"

#include <algorithm>

#include "core/pipeline/layout.hpp"

namespace tenon::ui {

NodeDrag::NodeDrag(GraphScene& scene, Prompts& prompts, StepNames pressed, bool extending, QPointF start)
    : scene_(scene), prompts_(prompts), start_(start) {
  StepNames others = scene.document().selection();
  const auto isPressed = [&](const std::string& name) { return std::ranges::contains(pressed, name); };
  const bool wasSelected = std::erase_if(others, isPressed) == pressed.size();
  StepNames moving = extending || wasSelected ? others : StepNames();
  moving.append_range(pressed);
  afterClick_ = !extending ? std::move(pressed) : wasSelected ? others : moving;
  for (const std::string& name : moving) origins_.emplace_back(scene.node(name), scene.node(name)->pos());
  scene.document().select(std::move(moving));
}

WireItem* NodeDrag::wireBeneath() const {
  const NodeItem& node = *origins_.front().first;
  if (origins_.size() != 1 || !node.isVisible() || !fitsOnWire(*scene_.document().step(node.name())))
    return nullptr;
  return scene_.wireNear(node.sceneBoundingRect().center(), kNodeHeight / 2.0, node.name());
}

void NodeDrag::moveTo(QPointF point) {
  for (const auto& [node, origin] : origins_) node->setPos((origin + point - start_).toPoint());
  scene_.followNodes();
  scene_.target(nullptr, wireBeneath());
}

void NodeDrag::drop(QPointF point) {
  moveTo(point);
  Moves moves;
  for (const auto& [node, origin] : origins_) moves.emplace_back(node->name(), positionOf(node->pos()));
  GraphGestures gestures(scene_.document());
  const WireItem* wire = wireBeneath();
  prompts_.explain(wire != nullptr
                       ? gestures.insert(moves[0].first, InputPort(wire->target()), moves[0].second)
                       : gestures.move(moves),
                   point);
}

void NodeDrag::click() { scene_.document().select(afterClick_); }

}  // namespace tenon::ui
