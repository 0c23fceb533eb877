// What the menus and the keys do with the selection. Between them they stand in for every drag.
#pragma once

#include "ui/canvas/prompts.hpp"
#include "ui/canvas/zoom_view.hpp"

namespace tenon::ui {

class SelectionCommands {
 public:
  SelectionCommands(GraphScene& scene, ZoomView& view, Prompts& prompts)
      : document_(scene.document()), scene_(scene), view_(view), prompts_(prompts) {}

  /// On the selected wire, or else after the selected steps.
  void quickAdd();
  /// Asks for a reader of the current step, or for a new one of the selected wire.
  void connect();
  void putOnWire();
  void remove();
  void copy();
  void cut();
  /// At the pointer if that is on the canvas, and otherwise in the middle.
  void paste();
  void duplicate();
  void layOut();
  /// By one square of the grid.
  void nudge(QPoint direction);
  /// Opens or closes the composite around the current step.
  void toggleComposite();

  void selectAll();
  void selectNeighbour(QPoint direction, bool extending);
  void selectNextWire();

 private:
  WireItem* selectedWire() const;
  /// Where to ask or explain: beside the selection.
  QPointF spot() const;
  /// The current step's node; while a wire is selected, the node that the keys reached it from.
  const NodeItem* origin();

  PipelineDocument& document_;
  GraphScene& scene_;
  ZoomView& view_;
  Prompts& prompts_;
  std::string origin_;
};

}  // namespace tenon::ui
