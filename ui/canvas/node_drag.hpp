#pragma once

#include "ui/canvas/drag.hpp"
#include "ui/canvas/prompts.hpp"

namespace tenon::ui {

/// Selects the steps that were pressed and moves the selection. A lone step that reads nothing yet may be
/// dropped on a wire; one that is wired never is, or tidying a graph would rewire it.
class NodeDrag : public Drag {
 public:
  NodeDrag(GraphScene& scene, Prompts& prompts, StepNames pressed, bool extending, QPointF start);

  void moveTo(QPointF point) override;
  void drop(QPointF point) override;
  void click() override;

 private:
  WireItem* wireBeneath() const;

  GraphScene& scene_;
  Prompts& prompts_;
  QPointF start_;
  StepNames afterClick_;
  std::vector<std::pair<NodeItem*, QPointF>> origins_;
};

}  // namespace tenon::ui
