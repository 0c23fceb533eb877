// The view of the graph. It turns the pointer, the keys and drops into drags, commands and gestures.
#pragma once

#include <memory>

#include "ui/canvas/drag.hpp"
#include "ui/canvas/empty_state.hpp"
#include "ui/canvas/error_banner.hpp"
#include "ui/canvas/selection_commands.hpp"

namespace tenon::ui {

class Canvas : public ZoomView {
  Q_OBJECT

 public:
  Canvas(PipelineDocument& document, LiveResults& results, Runner& runner);

  GraphScene& graphScene() const { return *scene_; }
  EmptyState& emptyState() const { return *emptyState_; }
  Prompts& prompts() const { return *prompts_; }
  SelectionCommands& commands() const { return *commands_; }
  /// What stands for the current step, or null.
  NodeItem* currentNode() const { return scene_->standIn(document_.currentStep()); }

 Q_SIGNALS:
  /// With any data files that came along.
  void pipelineDropped(const QStringList& files);
  /// Enter or a double-click on the current step.
  void editRequested();
  /// The person asks to see where the text cannot be read.
  void errorRequested(std::size_t byteOffset);

 protected:
  QRectF contentArea() const override { return scene_->area(); }
  void drawForeground(QPainter* painter, const QRectF& rect) override;
  void showEvent(QShowEvent* event) override;
  bool viewportEvent(QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void focusInEvent(QFocusEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dragMoveEvent(QDragMoveEvent* event) override;
  void dragLeaveEvent(QDragLeaveEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void followDocument();
  void revealCurrentStep();
  void showRing(bool shown);
  /// The steps of the node, the card or the composite's title at `point`.
  StepNames stepsAt(QPointF point) const;
  std::unique_ptr<Drag> startDrag(QPointF point, bool extending);
  void cancelDrag();
  void hover(QPointF point);
  void pressArrow(QPoint direction, Qt::KeyboardModifiers modifiers);
  void openCurrentNode();
  /// Where a step from the palette would go.
  Site siteForDrop(const TransformSpec& spec, QPointF point) const;

  PipelineDocument& document_;
  GraphScene* scene_;
  EmptyState* emptyState_;
  ErrorBanner* banner_;
  std::unique_ptr<Prompts> prompts_;
  std::unique_ptr<SelectionCommands> commands_;
  std::unique_ptr<Drag> drag_;
  std::optional<QPoint> restingAt_;  ///< Where the button went down, until the pointer has truly moved.
  StepNames selectedBeforeClick_;    ///< The first click of a double-click clears the selection.
  bool clickToggled_ =
      false;  ///< It may also open or close a composite, and so change what is under the second.
  std::size_t stepCount_ = 0;
  bool ringShown_ = false;  ///< The keyboard brought the focus here.
};

}  // namespace tenon::ui
