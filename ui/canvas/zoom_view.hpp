// An endless dotted surface that pans and zooms. It knows nothing of steps.
#pragma once

#include <QGraphicsView>
#include <optional>

namespace tenon::ui {

class ZoomView : public QGraphicsView {
  Q_OBJECT

 public:
  ZoomView();

  /// The part of the scene that is on show.
  QRectF visibleArea() const;
  /// Shows all of `contentArea`, at no more than actual size.
  void fit();
  void zoomIn();
  void zoomOut();
  void zoomToActualSize();
  void panBy(QPoint pixels);
  /// Brings a point of the scene to the middle.
  void lookAt(QPointF point);

 Q_SIGNALS:
  void visibleAreaChanged();

 protected:
  virtual QRectF contentArea() const = 0;
  /// The view follows the window's size and the content from `fit` until the person next touches it.
  bool isFitting() const { return fitting_; }
  void setFitting(bool fitting) { fitting_ = fitting; }
  bool isSpaceHeld() const { return spaceHeld_; }

  void drawBackground(QPainter* painter, const QRectF& rect) override;
  void resizeEvent(QResizeEvent* event) override;
  void scrollContentsBy(int dx, int dy) override;
  bool viewportEvent(QEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void keyReleaseEvent(QKeyEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;

 private:
  void zoomBy(double factor, QPoint anchor);
  /// True if the event belongs to a drag of the whole surface.
  bool panWith(const QMouseEvent& event);
  void holdSpace(bool held);

  std::optional<QPoint> panningFrom_;
  bool spaceHeld_ = false;
  bool fitting_ = true;
};

}  // namespace tenon::ui
