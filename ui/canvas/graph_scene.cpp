#include "ui/canvas/graph_scene.hpp"

#include <QApplication>
#include <QGraphicsSceneMouseEvent>
#include <QScopedValueRollback>
#include <algorithm>

namespace tenon::ui {

GraphScene::GraphScene(PipelineDocument& document, LiveResults& results, QObject* parent)
    : QGraphicsScene(parent), document_(document), results_(results) {
  setItemIndexMethod(NoIndex);  // Items move too often for a tree to pay.
  connect(&document, &PipelineDocument::changed, this, &GraphScene::showGraph);
  connect(&document, &PipelineDocument::selectionChanged, this, &GraphScene::showSelection);
  connect(&results, &LiveResults::reportsChanged, this, &GraphScene::showFaces);
  connect(this, &QGraphicsScene::selectionChanged, this, &GraphScene::publishSelection);
  showGraph();
}

// The base class deletes the items, which would announce a change of selection to a half-destroyed scene.
GraphScene::~GraphScene() { blockSignals(true); }

NodeItem* GraphScene::node(std::string_view name) const {
  const auto found = nodes_.find(name);
  return found != nodes_.end() ? found->second : nullptr;
}

NodeItem* GraphScene::nodeAt(QPointF point) const {
  for (QGraphicsItem* item : items(point, Qt::IntersectsItemBoundingRect))
    if (auto* found = qgraphicsitem_cast<NodeItem*>(item)) return found;
  return nullptr;
}

WireItem* GraphScene::wireInto(const InputPort& port) const {
  const auto found = std::ranges::find(wires_, port, &WireItem::target);
  return found != wires_.end() ? *found : nullptr;
}

std::vector<InputPort> GraphScene::selectedWires() const {
  std::vector<InputPort> ports;
  for (const WireItem* wire : wires_)
    if (wire->isSelected()) ports.push_back(wire->target());
  return ports;
}

void GraphScene::showGraph() {
  const QScopedValueRollback mirroring(mirroring_, true);
  const Document& graph = document_.graph();
  const auto positions = stepPositions(graph);
  auto leftOver = std::exchange(nodes_, {});
  qDeleteAll(std::exchange(wires_, {}));
  for (StepId id = 0; id < graph.steps.size(); ++id) {
    const Step& step = graph.steps[id];
    const auto old = leftOver.extract(step.name);
    NodeItem* item = old ? old.mapped() : new NodeItem(step.name);
    if (!old) addItem(item);
    item->setPos(positions[id].x, positions[id].y);
    nodes_.emplace(step.name, item);
    for (std::size_t slot = 0; slot < step.inputs.size(); ++slot)
      if (const auto& source = step.inputs[slot].step)
        addItem(wires_.emplace_back(new WireItem(graph.steps[*source].name, {step.name, slot})));
  }
  for (const auto& [name, item] : leftOver) delete item;
  showFaces();
  routeWires();
  showSelection();
}

void GraphScene::showFaces() {
  for (const Step& step : document_.graph().steps)
    if (NodeItem* item = node(step.name)) item->setFace(NodeFace::of(step, results_));
}

void GraphScene::showSelection() {
  const QScopedValueRollback mirroring(mirroring_, true);
  for (const auto& [name, item] : nodes_) {
    item->setSelected(std::ranges::contains(document_.selection(), name));
    item->setZValue(item->isSelected() ? 1 : 0);
  }
}

void GraphScene::routeWires() {
  for (WireItem* wire : wires_)
    wire->setEnds(node(wire->source())->outputPoint(),
                  node(wire->target().step)->inputPoint(wire->target().slot));
}

void GraphScene::publishSelection() {
  if (mirroring_) return;
  StepNames names = document_.selection();
  std::erase_if(names, [this](const std::string& name) { return !node(name)->isSelected(); });
  for (const auto& [name, item] : nodes_)
    if (item->isSelected() && !std::ranges::contains(names, name)) names.push_back(name);
  document_.select(std::move(names));
}

void GraphScene::mouseMoveEvent(QGraphicsSceneMouseEvent* event) {
  // A hand that shakes during a click must not edit the file.
  const QPoint travel = event->screenPos() - event->buttonDownScreenPos(Qt::LeftButton);
  moving_ = mouseGrabberItem() != nullptr &&
            (moving_ || travel.manhattanLength() >= QApplication::startDragDistance());
  if (mouseGrabberItem() == nullptr || moving_) QGraphicsScene::mouseMoveEvent(event);
  if (moving_) routeWires();
}

void GraphScene::mouseReleaseEvent(QGraphicsSceneMouseEvent* event) {
  QGraphicsScene::mouseReleaseEvent(event);
  if (std::exchange(moving_, false)) commitMoves();
}

void GraphScene::commitMoves() {
  const Document& graph = document_.graph();
  const auto positions = stepPositions(graph);
  std::vector<std::pair<std::string, Position>> moves;
  for (StepId id = 0; id < graph.steps.size(); ++id) {
    const QPoint at = node(graph.steps[id].name)->pos().toPoint();
    if (Position{at.x(), at.y()} != positions[id])
      moves.emplace_back(graph.steps[id].name, Position{at.x(), at.y()});
  }
  if (!moves.empty() && !GraphGestures(document_).move(moves)) showGraph();
}

}  // namespace tenon::ui
