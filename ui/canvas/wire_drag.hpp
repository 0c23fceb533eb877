#pragma once

#include <memory>

#include "ui/canvas/drag.hpp"
#include "ui/canvas/prompts.hpp"

namespace tenon::ui {

/// A wire in the hand, from the press on a port to the release.
class WireDrag : public Drag {
 public:
  /// Null unless there is a port at `point`. A wired input gives up the end of its wire.
  static std::unique_ptr<WireDrag> startAt(GraphScene& scene, Prompts& prompts, QPointF point);

  WireDrag(GraphScene& scene, Prompts& prompts, std::string source, std::optional<InputPort> input);

  void moveTo(QPointF point) override;
  void drop(QPointF point) override;

 private:
  /// The node at `point`, if the wire could end on it.
  const NodeItem* takerAt(QPointF point) const;
  void dropOnCanvas(QPointF point);

  GraphScene& scene_;
  Prompts& prompts_;
  std::string source_;              ///< Empty when the drag runs backwards, from a free input.
  std::optional<InputPort> input_;  ///< The input that the drag began on, if any.
  WireItem wire_;
};

}  // namespace tenon::ui
