#include "ui/canvas/folds.hpp"

#include <algorithm>

#include "core/pipeline/composites.hpp"

namespace tenon::ui {

void Folds::show(const Document& graph, const NodesByName& nodes, QGraphicsScene& scene) {
  composites_.clear();
  around_.clear();
  std::vector<std::size_t> ranks(graph.steps.size());
  for (std::size_t rank = 0; rank < graph.order.size(); ++rank) ranks[graph.order[rank]] = rank;
  std::vector<CompositeItem*> items;
  std::map<std::string, int> namesakes;
  for (Composite& composite : listComposites(graph)) {
    CompositeItem*& item = items.emplace_back(nullptr);
    if (composite.steps.empty()) continue;
    std::ranges::sort(composite.steps, {}, [&](StepId step) { return ranks[step]; });
    std::vector<NodeItem*> members;
    for (const StepId step : composite.steps) members.push_back(nodes.at(graph.steps[step].name));
    CompositeItem* outer = composite.parent ? items[*composite.parent] : nullptr;
    const std::string key = std::to_string(++namesakes[composite.name]) + ' ' + composite.name;
    item =
        composites_.emplace_back(std::make_unique<CompositeItem>(composite.name, key, outer, members)).get();
    const bool onShow = outer == nullptr || outer->isVisible();
    item->setVisible(onShow && !closed_.contains(key));
    item->card().setVisible(onShow && closed_.contains(key));
    scene.addItem(item);
    scene.addItem(&item->card());
    if (onShow)
      for (const NodeItem* member : members) around_[member] = item;
  }
  for (const auto& [name, node] : nodes)
    node->setVisible(around(node) == nullptr || !around(node)->isClosed());
}

void Folds::toggle(const CompositeItem& composite) {
  if (closed_.erase(composite.key()) == 0) closed_.insert(composite.key());
}

void Folds::surroundMembers() const {
  std::map<const CompositeItem*, QRectF> contents;
  for (const auto& [node, composite] : around_) contents[composite] |= node->sceneBoundingRect();
  for (auto inner = composites_.rbegin(); inner != composites_.rend(); ++inner) {
    CompositeItem& composite = **inner;
    composite.surround(contents[&composite]);
    contents[composite.outer()] |=
        composite.isClosed() ? composite.card().sceneBoundingRect() : composite.boundingRect();
  }
}

CompositeItem* Folds::handleAt(QPointF point) const {
  const auto found = std::ranges::find_last_if(
      composites_, [&](const auto& composite) { return composite->isHandleAt(point); });
  return found.empty() ? nullptr : found.front().get();
}

CompositeItem* Folds::around(const NodeItem* node) const {
  const auto found = around_.find(node);
  return found != around_.end() ? found->second : nullptr;
}

}  // namespace tenon::ui
