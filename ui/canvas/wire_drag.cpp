#include "ui/canvas/wire_drag.hpp"

#include "core/pipeline/layout.hpp"

namespace tenon::ui {

std::unique_ptr<WireDrag> WireDrag::startAt(GraphScene& scene, Prompts& prompts, QPointF point) {
  const auto from = [&](const std::string& source, const std::optional<InputPort>& input) {
    return std::make_unique<WireDrag>(scene, prompts, source, input);
  };
  const NodeItem* node = scene.nodeAt(point);
  if (node == nullptr) {
    CompositeItem* composite = scene.folds().handleAt(point);
    const bool onOutput =
        composite != nullptr && composite->isClosed() && composite->card().isOutputAt(point);
    return onOutput ? from(composite->members().back()->name(), std::nullopt) : nullptr;
  }
  if (const auto output = node->outputAt(point)) return from(output->name(), std::nullopt);
  const auto input = node->inputAt(point);
  if (!input) return nullptr;
  const WireItem* wire = scene.wireInto(*input);
  return from(wire != nullptr ? wire->output().name() : "", input);
}

WireDrag::WireDrag(GraphScene& scene, Prompts& prompts, std::string source, std::optional<InputPort> input)
    : scene_(scene), prompts_(prompts), source_(std::move(source)), input_(std::move(input)) {
  wire_.setTargeted(true);
  wire_.setZValue(2);
  scene.addItem(&wire_);
}

const NodeItem* WireDrag::takerAt(QPointF point) const {
  const NodeItem* node = scene_.nodeAt(point);
  if (node == nullptr) return nullptr;
  if (source_.empty() && input_)
    return (node->face().hasOutput || !node->tagAt(point).empty()) && node->name() != input_->step ? node
                                                                                                   : nullptr;
  return node->name() != OutputPort::named(scene_.document().graph(), source_).step ? node : nullptr;
}

void WireDrag::moveTo(QPointF point) {
  scene_.target(takerAt(point), nullptr);
  if (WireItem* lifted = input_ ? scene_.wireInto(*input_) : nullptr) lifted->hide();
  const OutputPort source = OutputPort::named(scene_.document().graph(), source_);
  if (!source_.empty())
    wire_.setEnds(scene_.standIn(source.step)->outputPoint(source.tag), point);
  else if (input_)
    wire_.setEnds(point, scene_.node(input_->step)->inputPoint(input_->slot));
}

void WireDrag::drop(QPointF point) {
  const NodeItem* node = takerAt(point);
  if (node == nullptr) return dropOnCanvas(point);
  if (source_.empty() && input_)
    prompts_.explain(
        GraphGestures(scene_.document()).wire(OutputPort{node->name(), node->tagAt(point)}.name(), *input_),
        point);
  else
    prompts_.landWire({source_, input_}, node->inputAt(point).value_or(InputPort{node->name()}), point);
}

void WireDrag::dropOnCanvas(QPointF point) {
  if (scene_.nodeAt(point) != nullptr || scene_.folds().handleAt(point) != nullptr) return;
  const QPointF half(kNodeWidth / 2.0, 0);
  if (!input_)
    prompts_.quickAdd({.inputs = {source_}, .place = positionAround(point + half)}, point);
  else if (source_.empty())
    prompts_.quickAdd({.reader = input_, .place = positionAround(point - half)}, point);
  else
    prompts_.explain(GraphGestures(scene_.document()).remove({}, {*input_}), point);
}

}  // namespace tenon::ui
