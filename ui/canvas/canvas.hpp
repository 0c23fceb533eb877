// The view of the graph: it pans, zooms, takes drops, and turns drags of wires into gestures.
#pragma once

#include <QGraphicsView>

#include "ui/canvas/empty_state.hpp"
#include "ui/canvas/wire_drag.hpp"

namespace tenon::ui {

class Canvas : public QGraphicsView {
  Q_OBJECT

 public:
  Canvas(PipelineDocument& document, LiveResults& results);

  GraphScene& graphScene() const { return *scene_; }
  EmptyState& emptyState() const { return *emptyState_; }

  /// Shows the whole graph, at no more than actual size.
  void fit();
  void zoomIn();
  void zoomOut();
  void zoomToActualSize();
  void deleteSelection();
  void selectAll();

 Q_SIGNALS:
  void pipelineDropped(const QString& path);
  /// Enter or a double-click on the current step.
  void editRequested();

 protected:
  void drawBackground(QPainter* painter, const QRectF& rect) override;
  void resizeEvent(QResizeEvent* event) override;
  bool viewportEvent(QEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void keyReleaseEvent(QKeyEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dragMoveEvent(QDragMoveEvent* event) override;
  void dragLeaveEvent(QDragLeaveEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void followDocument();
  void revealCurrentStep();
  void zoomBy(double factor, QPoint anchor);
  void panBy(QPoint pixels);
  void land(const WireDrag::Landing& landing, QPoint screenPoint);
  void offerToCombine(const std::string& dragged, const std::string& other, QPoint screenPoint);
  void explainRefusal(const Outcome& outcome, QPoint screenPoint);
  void selectNeighbour(QPointF direction);

  PipelineDocument& document_;
  GraphScene* scene_;
  EmptyState* emptyState_;
  std::unique_ptr<WireDrag> wireDrag_;
  std::optional<QPoint> panningFrom_;
  bool spaceHeld_ = false;
  bool fitting_ = true;  ///< The view follows the window's size until the person first touches it.
  std::size_t stepCount_ = 0;
};

}  // namespace tenon::ui
