#include "ui/canvas/graph_scene.hpp"

#include <algorithm>
#include <set>

#include "core/transforms/outputs.hpp"

namespace tenon::ui {

namespace {

/// By step: those that it declares, and for a transform that Tenon does not know, any other that is read.
std::vector<std::vector<NodeFace::Output>> outputsToShow(const Document& graph) {
  std::vector<std::vector<NodeFace::Output>> all;
  for (const auto& declared : taggedOutputs(graph)) {
    auto& outputs = all.emplace_back();
    for (const TaggedOutput& output : declared) outputs.push_back({output.tag, output.holdsErrors});
  }
  for (const Step& reader : graph.steps)
    for (const Input& input : reader.inputs)
      if (const auto& source = input.step;
          source && !input.tag.empty() && findSpec(graph.steps[*source].type) == nullptr &&
          !std::ranges::contains(all[*source], input.tag, &NodeFace::Output::tag))
        all[*source].push_back({input.tag});
  return all;
}

}  // namespace

GraphScene::GraphScene(PipelineDocument& document, LiveResults& results, Runner& runner, QObject* parent)
    : QGraphicsScene(parent),
      document_(document),
      results_(results),
      progress_(results, runner),
      graph_(readDocument("")) {
  setItemIndexMethod(NoIndex);  // Items move too often for a tree to pay.
  connect(&document, &PipelineDocument::replaced, this, [this] {
    graph_ = readDocument("");
    folds_.forget();
  });
  connect(&document, &PipelineDocument::changed, this, &GraphScene::showDocument);
  connect(&document, &PipelineDocument::selectionChanged, this, [this] {
    for (WireItem* wire : wires_) wire->setSelected(false);
    showSelection(document_.selection());
  });
  const auto showResults = [this] {
    showFaces();
    followNodes();
  };
  connect(&results, &LiveResults::reportsChanged, this, showResults);
  connect(&results, &LiveResults::viewChanged, this, showResults);
  connect(&progress_, &NodeProgress::changed, this, showResults);
  showDocument();
}

NodeItem* GraphScene::node(std::string_view name) const {
  const auto found = nodes_.find(name);
  return found != nodes_.end() ? found->second : nullptr;
}

NodeItem* GraphScene::standIn(std::string_view name) const {
  NodeItem* own = node(name);
  return own == nullptr || own->isVisible() ? own : &folds_.around(own)->card();
}

StepNames GraphScene::stepsOf(const NodeItem& shown) const {
  for (const auto& composite : folds_.composites())
    if (&composite->card() == &shown) return composite->stepNames();
  return {shown.name()};
}

NodeItem* GraphScene::nodeAt(QPointF point) const {
  for (QGraphicsItem* item : items(point, Qt::IntersectsItemBoundingRect))
    if (auto* found = qgraphicsitem_cast<NodeItem*>(item))
      return found->face().closedComposite ? nullptr : found;
  return nullptr;
}

WireItem* GraphScene::wireInto(const InputPort& port) const {
  const auto found = std::ranges::find(wires_, port, &WireItem::target);
  return found != wires_.end() ? *found : nullptr;
}

WireItem* GraphScene::wireNear(QPointF point, double reach, std::string_view apartFrom) const {
  WireItem* nearest = nullptr;
  for (WireItem* wire : wires_) {
    if (!wire->isVisible() || wire->source() == apartFrom || wire->target().step == apartFrom) continue;
    if (const auto distance = wire->distanceWithin(point, reach)) {
      nearest = wire;
      reach = *distance;
    }
  }
  return nearest;
}

std::vector<InputPort> GraphScene::selectedWires() const {
  std::vector<InputPort> ports;
  for (const WireItem* wire : wires_)
    if (wire->isSelected()) ports.push_back(wire->target());
  return ports;
}

void GraphScene::selectOnly(WireItem* wire) {
  document_.select({});
  for (WireItem* other : wires_) other->setSelected(other == wire);
  Q_EMIT selectionShown();
}

void GraphScene::toggleSelected(WireItem& wire) {
  wire.setSelected(!wire.isSelected());
  Q_EMIT selectionShown();
}

void GraphScene::toggle(const CompositeItem& composite) {
  folds_.toggle(composite);
  showFolds();
}

void GraphScene::target(const NodeItem* node, const WireItem* wire) {
  for (NodeItem* other : shown_) other->setTargeted(other == node);
  for (WireItem* other : wires_) other->setTargeted(other == wire);
}

void GraphScene::followNodes() {
  folds_.surroundMembers();
  for (WireItem* wire : wires_) {
    const NodeItem* reader = standIn(wire->target().step);
    wire->setEnds(standIn(wire->source())->outputPoint(wire->output().tag),
                  reader->inputPoint(reader->face().closedComposite ? 0 : wire->target().slot));
  }
  area_ = {};
  for (const NodeItem* item : shown_) area_ |= item->sceneBoundingRect();
  for (const auto& composite : folds_.composites())
    if (composite->isVisible()) area_ |= composite->boundingRect();
  Q_EMIT arranged();
}

void GraphScene::restore() {
  for (StepId id = 0; id < graph_->steps.size(); ++id)
    node(graph_->steps[id].name)->setPos(positions_[id].x, positions_[id].y);
  for (WireItem* wire : wires_) wire->setVisible(standIn(wire->source()) != standIn(wire->target().step));
  target(nullptr, nullptr);
  followNodes();
}

void GraphScene::renderPlain(QPainter& painter, const QRectF& target, const QRectF& source) {
  clearSelection();
  render(&painter, target, source);
  showSelection(document_.selection());
}

void GraphScene::showDocument() {
  if (!isFrozen()) graph_ = document_.snapshot();
  positions_ = stepPositions(*graph_);
  shown_.clear();
  showNodes();
  showWires();
  showFolds();
}

void GraphScene::showNodes() {
  auto leftOver = std::exchange(nodes_, {});
  for (const Step& step : graph_->steps) {
    if (auto kept = leftOver.extract(step.name))
      nodes_.insert(std::move(kept));
    else
      addItem(nodes_[step.name] = new NodeItem(step.name));
  }
  for (const auto& [name, item] : leftOver) delete item;
}

// Items are reused in order, so that an edit repaints only the wires that it changed.
void GraphScene::showWires() {
  std::size_t count = 0;
  for (const Step& step : graph_->steps) {
    for (std::size_t slot = 0; slot < step.inputs.size(); ++slot) {
      const auto& source = step.inputs[slot].step;
      if (!source) continue;
      if (count == wires_.size()) addItem(wires_.emplace_back(new WireItem));
      wires_[count++]->link(OutputPort::of(*graph_, step.inputs[slot]), {step.name, slot});
    }
  }
  for (; wires_.size() > count; wires_.pop_back()) delete wires_.back();
}

void GraphScene::showFolds() {
  folds_.show(*graph_, nodes_, *this);
  shown_.clear();
  std::set<const NodeItem*> listed;
  for (const StepId id : graph_->order)
    if (NodeItem* item = standIn(graph_->steps[id].name); listed.insert(item).second) shown_.push_back(item);
  showFaces();
  showSelection(document_.selection());
  restore();
}

void GraphScene::showFaces() {
  // Results may hear of an edit before this scene does.
  if (graph_ == document_.snapshot()) {
    const auto outputs = outputsToShow(*graph_);
    for (StepId id = 0; id < graph_->steps.size(); ++id)
      node(graph_->steps[id].name)
          ->setFace(NodeFace::of(graph_->steps[id], outputs[id], results_, progress_));
  } else if (!isFrozen()) {
    return;
  }
  for (const auto& composite : folds_.composites()) composite->showFace();
}

void GraphScene::showSelection(const StepNames& names) {
  std::set<const NodeItem*> selected;
  for (const std::string& name : names) selected.insert(standIn(name));
  for (NodeItem* item : shown_) {
    item->setSelected(selected.contains(item));
    item->setZValue(item->isSelected() ? 1 : 0);
  }
  Q_EMIT selectionShown();
}

}  // namespace tenon::ui
