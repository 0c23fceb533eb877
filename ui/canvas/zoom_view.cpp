#include "ui/canvas/zoom_view.hpp"

#include <QKeyEvent>
#include <QScrollBar>
#include <algorithm>
#include <cmath>

#include "ui/canvas/node_item.hpp"
#include "ui/theme/theme.hpp"

namespace tenon::ui {
namespace {

constexpr double kLeastZoom = 0.1;
constexpr double kGreatestZoom = 3;
constexpr double kZoomStep = 1.2;
constexpr double kSceneReach = 20'000'000;
constexpr int kFitMargin = 24;

double actualSize() { return px(100) / 100.0; }

}  // namespace

ZoomView::ZoomView() {
  setSceneRect(-kSceneReach, -kSceneReach, 2 * kSceneReach, 2 * kSceneReach);
  setFrameShape(NoFrame);
  setRenderHint(QPainter::Antialiasing);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setViewportUpdateMode(BoundingRectViewportUpdate);
  setTransformationAnchor(NoAnchor);
  setMouseTracking(true);
}

QRectF ZoomView::visibleArea() const { return mapToScene(viewport()->rect()).boundingRect(); }

void ZoomView::fit() {
  const QRectF content = contentArea();
  const QSizeF room = viewport()->size().shrunkBy(QMargins() + kFitMargin);
  const double zoom = content.isEmpty()
                          ? actualSize()
                          : std::min(room.width() / content.width(), room.height() / content.height());
  const double bounded = std::clamp(zoom, kLeastZoom, actualSize());
  setTransform(QTransform::fromScale(bounded, bounded));
  lookAt(content.center());
  fitting_ = true;
}

void ZoomView::zoomIn() { zoomBy(kZoomStep, viewport()->rect().center()); }

void ZoomView::zoomOut() { zoomBy(1 / kZoomStep, viewport()->rect().center()); }

void ZoomView::zoomToActualSize() { zoomBy(actualSize() / transform().m11(), viewport()->rect().center()); }

void ZoomView::zoomBy(double factor, QPoint anchor) {
  const QPointF held = mapToScene(anchor);
  const double zoom = std::clamp(transform().m11() * factor, kLeastZoom, kGreatestZoom);
  setTransform(QTransform::fromScale(zoom, zoom));
  panBy(anchor - mapFromScene(held));
  Q_EMIT visibleAreaChanged();
}

void ZoomView::panBy(QPoint pixels) {
  fitting_ = false;
  horizontalScrollBar()->setValue(horizontalScrollBar()->value() - pixels.x());
  verticalScrollBar()->setValue(verticalScrollBar()->value() - pixels.y());
}

void ZoomView::lookAt(QPointF point) {
  fitting_ = false;
  centerOn(point);
  Q_EMIT visibleAreaChanged();
}

void ZoomView::drawBackground(QPainter* painter, const QRectF& rect) {
  painter->fillRect(rect, color(Role::Canvas));
  if (transform().m11() < kDetailedZoom) return;
  QPolygonF dots;
  const QRect area = rect.toAlignedRect();
  for (int x = area.left() / kGridPitch * kGridPitch; x <= area.right(); x += kGridPitch)
    for (int y = area.top() / kGridPitch * kGridPitch; y <= area.bottom(); y += kGridPitch)
      dots.append(QPointF(x, y));
  painter->save();
  painter->setRenderHint(QPainter::Antialiasing, false);
  QPen pen(tint(Role::Outline, 0.4), devicePixelRatioF());
  pen.setCosmetic(true);
  painter->setPen(pen);
  painter->drawPoints(dots);
  painter->restore();
}

void ZoomView::resizeEvent(QResizeEvent* event) {
  QGraphicsView::resizeEvent(event);
  if (fitting_) fit();
  Q_EMIT visibleAreaChanged();
}

void ZoomView::scrollContentsBy(int dx, int dy) {
  // In any other mode Qt scrolls the viewport's pixels, and takes the widgets that float in it along.
  setViewportUpdateMode(FullViewportUpdate);
  QGraphicsView::scrollContentsBy(dx, dy);
  setViewportUpdateMode(BoundingRectViewportUpdate);
  Q_EMIT visibleAreaChanged();
}

bool ZoomView::viewportEvent(QEvent* event) {
  if (const auto* mouse = dynamic_cast<QMouseEvent*>(event); mouse != nullptr && panWith(*mouse)) return true;
  const auto* fingers = dynamic_cast<QNativeGestureEvent*>(event);
  if (fingers != nullptr && fingers->gestureType() == Qt::ZoomNativeGesture)
    zoomBy(1 + fingers->value(), fingers->position().toPoint());
  else if (fingers != nullptr && fingers->gestureType() == Qt::PanNativeGesture)
    panBy(fingers->delta().toPoint());
  else
    return QGraphicsView::viewportEvent(event);
  return true;
}

bool ZoomView::panWith(const QMouseEvent& event) {
  if (event.isBeginEvent() && (event.button() == Qt::MiddleButton || spaceHeld_)) {
    panningFrom_ = event.pos();
    viewport()->setCursor(Qt::ClosedHandCursor);
    return true;
  }
  if (!panningFrom_) return false;
  panBy(event.pos() - *panningFrom_);
  panningFrom_ = event.pos();
  if (event.isEndEvent()) {
    panningFrom_.reset();
    holdSpace(spaceHeld_);
  }
  return true;
}

void ZoomView::wheelEvent(QWheelEvent* event) {
  if (event->modifiers().testFlag(Qt::ControlModifier))
    return zoomBy(std::pow(kZoomStep, event->angleDelta().y() / 120.0), event->position().toPoint());
  const QPoint pixels = event->pixelDelta().isNull() ? event->angleDelta() / 2 : event->pixelDelta();
  panBy(event->modifiers().testFlag(Qt::ShiftModifier) ? pixels.transposed() : pixels);
}

void ZoomView::holdSpace(bool held) {
  spaceHeld_ = held;
  viewport()->setCursor(held ? Qt::OpenHandCursor : Qt::ArrowCursor);
}

void ZoomView::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Space) return event->ignore();
  if (!event->isAutoRepeat()) holdSpace(true);
}

void ZoomView::keyReleaseEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Space) return event->ignore();
  if (!event->isAutoRepeat()) holdSpace(false);
}

void ZoomView::focusOutEvent(QFocusEvent* event) {
  holdSpace(false);
  QGraphicsView::focusOutEvent(event);
}

}  // namespace tenon::ui
