#include "ui/canvas/graph_walk.hpp"

#include <algorithm>
#include <cmath>

namespace tenon::ui {
namespace {

std::vector<NodeItem*> wiredTo(const GraphScene& scene, const NodeItem& node, bool downstream) {
  std::vector<NodeItem*> others;
  for (const WireItem* wire : scene.wires()) {
    NodeItem* near = scene.standIn(wire->source());
    NodeItem* far = scene.standIn(wire->target().step);
    if (!downstream) std::swap(near, far);
    if (near == &node && far != &node) others.push_back(far);
  }
  return others;
}

}  // namespace

const NodeItem* neighbourOf(const GraphScene& scene, const NodeItem& node, QPoint direction) {
  if (direction.x() != 0) {
    const auto wired = wiredTo(scene, node, direction.x() > 0);
    const auto rise = [&](const NodeItem* other) { return std::abs(other->y() - node.y()); };
    if (!wired.empty()) return std::ranges::min(wired, {}, rise);
  }
  const auto cost = [&](const NodeItem* other) {
    const QPointF offset = other->pos() - node.pos();
    const double ahead = QPointF::dotProduct(offset, direction);
    return ahead > 0 ? ahead + 2 * (offset - ahead * QPointF(direction)).manhattanLength() : HUGE_VAL;
  };
  const NodeItem* best = std::ranges::min(scene.shownNodes(), {}, cost);
  return std::isfinite(cost(best)) ? best : nullptr;
}

WireItem* nextWireOf(const GraphScene& scene, const NodeItem& node) {
  std::vector<WireItem*> own;
  for (WireItem* wire : scene.wires())
    if ((scene.standIn(wire->source()) == &node) != (scene.standIn(wire->target().step) == &node))
      own.push_back(wire);
  if (own.empty()) return nullptr;
  const auto selected = std::ranges::find_if(own, &WireItem::isSelected);
  return selected == own.end() || selected + 1 == own.end() ? own.front() : *(selected + 1);
}

}  // namespace tenon::ui
