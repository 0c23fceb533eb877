#include "ui/canvas/wire_drag.hpp"

#include <algorithm>

namespace tenon::ui {
namespace {

/// A release this near the press is a click, and changes nothing.
constexpr double kShortestDrag = 16;

}  // namespace

std::unique_ptr<WireDrag> WireDrag::startAt(GraphScene& scene, QPointF point) {
  const NodeItem* node = scene.nodeAt(point);
  if (node == nullptr) return nullptr;
  if (node->isOutputAt(point)) return std::make_unique<WireDrag>(scene, node->name(), std::nullopt, point);
  const auto input = node->inputAt(point);
  if (!input) return nullptr;
  const WireItem* wire = scene.wireInto(*input);
  return std::make_unique<WireDrag>(scene, wire != nullptr ? wire->source() : "", input, point);
}

WireDrag::WireDrag(GraphScene& scene, std::string source, std::optional<InputPort> input, QPointF start)
    : scene_(scene), source_(std::move(source)), input_(std::move(input)), start_(start), wire_({}, {}) {
  wire_.setFlag(QGraphicsItem::ItemIsSelectable, false);
  wire_.setZValue(2);
  scene.addItem(&wire_);
  if (WireItem* lifted = input_ ? scene.wireInto(*input_) : nullptr) lifted->hide();
  moveTo(start);
}

WireDrag::~WireDrag() {
  target(nullptr);
  if (WireItem* lifted = input_ ? scene_.wireInto(*input_) : nullptr) lifted->show();
}

void WireDrag::target(const NodeItem* node) {
  if (NodeItem* old = scene_.node(targeted_)) old->setTargeted(false);
  targeted_ = node != nullptr ? node->name() : "";
  if (NodeItem* now = scene_.node(targeted_)) now->setTargeted(true);
}

void WireDrag::moveTo(QPointF point) {
  target(landingAt(point).kind == Landing::Kind::Nothing ? nullptr : scene_.nodeAt(point));
  if (!source_.empty())
    wire_.setEnds(scene_.node(source_)->outputPoint(), point);
  else if (input_)
    wire_.setEnds(point, scene_.node(input_->step)->inputPoint(input_->slot));
}

WireDrag::Landing WireDrag::landingAt(QPointF point) const {
  using enum Landing::Kind;
  if (QLineF(start_, point).length() < kShortestDrag) return {};
  const NodeItem* node = scene_.nodeAt(point);
  if (source_.empty() && input_)
    return node != nullptr && node->face().hasOutput ? Landing{Wire, node->name(), *input_} : Landing{};
  if (node == nullptr) return {.kind = input_ ? Cut : Nothing, .lifted = input_};
  if (const auto port = node->inputAt(point)) return {Wire, source_, *port, input_};
  if (node->name() == source_) return {};
  const auto& ports = node->face().inputs;
  const auto free = std::ranges::find(ports, false, &NodeFace::Port::wired);
  if (free != ports.end()) return {Wire, source_, {node->name(), free->slot}, input_};
  return {input_ || !node->face().hasOutput ? Wire : Offer, source_, {node->name()}, input_};
}

}  // namespace tenon::ui
