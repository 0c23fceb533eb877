#include "ui/canvas/canvas.hpp"

#include <QKeyEvent>
#include <QMenu>
#include <QMimeData>
#include <QScrollBar>
#include <QToolTip>
#include <algorithm>
#include <cmath>

#include "core/pipeline/layout.hpp"
#include "ui/canvas/step_palette.hpp"
#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/icons.hpp"

namespace tenon::ui {
namespace {

constexpr double kLeastZoom = 0.1;
constexpr double kGreatestZoom = 3;
constexpr double kZoomStep = 1.2;
constexpr double kSceneReach = 500'000;
constexpr int kGridPitch = 16;
constexpr int kViewMargin = 24;

double actualSize() { return px(100) / 100.0; }

QStringList localFiles(const QMimeData& data) {
  QStringList files;
  for (const QUrl& url : data.urls())
    if (url.isLocalFile()) files.append(url.toLocalFile());
  return files;
}

/// Why the text gives no steps, if an error is the reason.
QString obstacleIn(const Document& graph) {
  if (!graph.steps.empty() || !hasErrors(graph.diagnostics)) return {};
  const Diagnostic& first = graph.diagnostics.front();
  return Canvas::tr("Line %1: %2")
      .arg(QString::number(locate("", graph.text, first.range.begin).line), wordsOf(first));
}

void acceptIfUsable(QDropEvent& event) {
  event.setDropAction(Qt::CopyAction);  // A move would let a file manager delete the file.
  event.setAccepted(draggedSpec(*event.mimeData()) != nullptr || !localFiles(*event.mimeData()).isEmpty());
}

/// Shift extends a selection here, as Ctrl does in Qt's own handling.
void treatShiftAsControl(QMouseEvent& event) {
  if (event.modifiers().testFlag(Qt::ShiftModifier)) event.setModifiers(Qt::ControlModifier);
}

}  // namespace

Canvas::Canvas(PipelineDocument& document, LiveResults& results) : document_(document) {
  // Before the scene connects, so that a drag ends while the nodes that it refers to are still there.
  connect(&document, &PipelineDocument::changed, this, [this] { wireDrag_.reset(); });
  scene_ = new GraphScene(document, results, this);
  emptyState_ = new EmptyState(viewport());
  named(this, "canvas", tr("Pipeline canvas"));
  setScene(scene_);
  setSceneRect(-kSceneReach, -kSceneReach, 2 * kSceneReach, 2 * kSceneReach);
  setFrameShape(NoFrame);
  setRenderHint(QPainter::Antialiasing);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setViewportUpdateMode(FullViewportUpdate);
  setTransformationAnchor(NoAnchor);
  setDragMode(RubberBandDrag);
  setMouseTracking(true);
  // Inside the viewport, which alone takes drops.
  makeColumn(viewport(), 0)->addWidget(emptyState_, 0, Qt::AlignCenter);

  connect(&document, &PipelineDocument::replaced, this, [this] { fitting_ = true; });
  connect(&document, &PipelineDocument::changed, this, &Canvas::followDocument);
  connect(&document, &PipelineDocument::selectionChanged, this, &Canvas::revealCurrentStep);
  followDocument();
}

void Canvas::followDocument() {
  const Document& graph = document_.graph();
  emptyState_->explain(obstacleIn(graph));
  emptyState_->setVisible(graph.steps.empty());
  if (std::exchange(stepCount_, graph.steps.size()) != stepCount_ && fitting_) fit();
}

void Canvas::revealCurrentStep() {
  const NodeItem* node = scene_->node(document_.currentStep());
  setAccessibleDescription(node != nullptr ? toQt(node->name()) + ", " + node->face().status : QString());
  const bool byPointer = QApplication::mouseButtons() != Qt::NoButton;
  if (node != nullptr && !byPointer && !fitting_) ensureVisible(node, kViewMargin, kViewMargin);
}

void Canvas::fit() {
  const QRectF graph = scene_->itemsBoundingRect();
  const QSizeF room = viewport()->size().shrunkBy(QMargins() + kViewMargin);
  const double zoom =
      graph.isEmpty() ? actualSize() : std::min(room.width() / graph.width(), room.height() / graph.height());
  const double bounded = std::clamp(zoom, kLeastZoom, actualSize());
  setTransform(QTransform::fromScale(bounded, bounded));
  centerOn(graph.center());
  fitting_ = true;
}

void Canvas::zoomIn() { zoomBy(kZoomStep, viewport()->rect().center()); }

void Canvas::zoomOut() { zoomBy(1 / kZoomStep, viewport()->rect().center()); }

void Canvas::zoomToActualSize() { zoomBy(actualSize() / transform().m11(), viewport()->rect().center()); }

void Canvas::zoomBy(double factor, QPoint anchor) {
  const QPointF held = mapToScene(anchor);
  const double zoom = std::clamp(transform().m11() * factor, kLeastZoom, kGreatestZoom);
  setTransform(QTransform::fromScale(zoom, zoom));
  panBy(anchor - mapFromScene(held));
}

void Canvas::panBy(QPoint pixels) {
  fitting_ = false;
  horizontalScrollBar()->setValue(horizontalScrollBar()->value() - pixels.x());
  verticalScrollBar()->setValue(verticalScrollBar()->value() - pixels.y());
}

void Canvas::deleteSelection() {
  std::ignore = GraphGestures(document_).remove(StepNames(document_.selection()), scene_->selectedWires());
}

void Canvas::selectAll() {
  StepNames names;
  for (const Step& step : document_.graph().steps) names.push_back(step.name);
  document_.select(std::move(names));
}

void Canvas::selectNeighbour(QPointF direction) {
  const NodeItem* current = scene_->node(document_.currentStep());
  const auto cost = [&](const Step& step) {
    if (current == nullptr) return 0.0;
    const QPointF offset = scene_->node(step.name)->pos() - current->pos();
    const double ahead = QPointF::dotProduct(offset, direction);
    return ahead > 0 ? ahead + 2 * (offset - ahead * direction).manhattanLength() : HUGE_VAL;
  };
  const auto& steps = document_.graph().steps;
  const auto best = std::ranges::min_element(steps, {}, cost);
  if (best != steps.end() && std::isfinite(cost(*best))) document_.select({best->name});
}

void Canvas::drawBackground(QPainter* painter, const QRectF& rect) {
  painter->fillRect(rect, color(Role::Canvas));
  if (transform().m11() < 0.5) return;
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

void Canvas::resizeEvent(QResizeEvent* event) {
  QGraphicsView::resizeEvent(event);
  if (fitting_) fit();
}

bool Canvas::viewportEvent(QEvent* event) {
  const auto* pinch = dynamic_cast<QNativeGestureEvent*>(event);
  if (pinch == nullptr || pinch->gestureType() != Qt::ZoomNativeGesture)
    return QGraphicsView::viewportEvent(event);
  zoomBy(1 + pinch->value(), pinch->position().toPoint());
  return true;
}

void Canvas::wheelEvent(QWheelEvent* event) {
  if (event->modifiers().testFlag(Qt::ControlModifier))
    return zoomBy(std::pow(kZoomStep, event->angleDelta().y() / 120.0), event->position().toPoint());
  const QPoint pixels = event->pixelDelta().isNull() ? event->angleDelta() / 2 : event->pixelDelta();
  panBy(event->modifiers().testFlag(Qt::ShiftModifier) ? pixels.transposed() : pixels);
}

void Canvas::mousePressEvent(QMouseEvent* event) {
  if (event->button() == Qt::MiddleButton || spaceHeld_) {
    panningFrom_ = event->pos();
    return viewport()->setCursor(Qt::ClosedHandCursor);
  }
  if (event->button() != Qt::LeftButton) return;
  wireDrag_.reset();
  wireDrag_ = WireDrag::startAt(*scene_, mapToScene(event->pos()));
  if (wireDrag_) return;
  treatShiftAsControl(*event);
  QGraphicsView::mousePressEvent(event);
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
  if (panningFrom_) return panBy(event->pos() - *std::exchange(panningFrom_, event->pos()));
  const QPointF point = mapToScene(event->pos());
  if (wireDrag_) return wireDrag_->moveTo(point);
  QGraphicsView::mouseMoveEvent(event);
  if (scene_->mouseGrabberItem() != nullptr) fitting_ = false;
  const NodeItem* node = scene_->nodeAt(point);
  const bool onPort = node != nullptr && (node->isOutputAt(point) || node->inputAt(point));
  viewport()->setCursor(spaceHeld_ ? Qt::OpenHandCursor : onPort ? Qt::CrossCursor : Qt::ArrowCursor);
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
  if (std::exchange(panningFrom_, std::nullopt)) return viewport()->unsetCursor();
  if (wireDrag_) {
    const auto landing = std::exchange(wireDrag_, nullptr)->landingAt(mapToScene(event->pos()));
    return land(landing, event->globalPosition().toPoint());
  }
  treatShiftAsControl(*event);
  QGraphicsView::mouseReleaseEvent(event);
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
  mousePressEvent(event);
  if (!wireDrag_ && scene_->nodeAt(mapToScene(event->pos())) != nullptr) Q_EMIT editRequested();
}

void Canvas::contextMenuEvent(QContextMenuEvent* event) {
  if (const NodeItem* node = scene_->nodeAt(mapToScene(event->pos())); node != nullptr && !node->isSelected())
    document_.select({node->name()});
  QMenu::exec(actions(), event->globalPos(), nullptr, this);
}

void Canvas::land(const WireDrag::Landing& landing, QPoint screenPoint) {
  using enum WireDrag::Landing::Kind;
  GraphGestures gestures(document_);
  if (landing.kind == Offer)
    offerToCombine(landing.source, landing.target.step, screenPoint);
  else if (landing.kind == Cut && landing.lifted)
    explainRefusal(gestures.remove({}, {*landing.lifted}), screenPoint);
  else if (landing.kind == Wire)
    explainRefusal(landing.lifted ? gestures.rewire(landing.source, *landing.lifted, landing.target)
                                  : gestures.wire(landing.source, landing.target),
                   screenPoint);
}

void Canvas::offerToCombine(const std::string& dragged, const std::string& other, QPoint screenPoint) {
  auto* menu = named(new QMenu(this), "canvas.offer", tr("Combine two steps"));
  menu->setAttribute(Qt::WA_DeleteOnClose);
  const auto offer = [&](const char* type, const QString& text) {
    menu->addAction(stepIcon(type), plainCaption(text.arg(toQt(dragged), toQt(other))), this, [=, this] {
      explainRefusal(GraphGestures(document_).add(*findSpec(type), {dragged, other}), screenPoint);
    });
  };
  offer("Join", tr("Join %1 with %2"));
  offer("Flatten", tr("Flatten: stack the rows of %1 and %2"));
  menu->popup(screenPoint);
  menu->setActiveAction(menu->actions().constFirst());
}

void Canvas::explainRefusal(const Outcome& outcome, QPoint screenPoint) {
  if (!outcome) QToolTip::showText(screenPoint, plainTip(wordsOf(outcome.error())), this);
}

void Canvas::keyPressEvent(QKeyEvent* event) {
  switch (event->key()) {
    case Qt::Key_Space: spaceHeld_ = true; return viewport()->setCursor(Qt::OpenHandCursor);
    case Qt::Key_Escape: return wireDrag_ ? wireDrag_.reset() : scene_->clearSelection();
    case Qt::Key_Return:
    case Qt::Key_Enter: Q_EMIT editRequested(); return;
    case Qt::Key_Left: return selectNeighbour({-1, 0});
    case Qt::Key_Right: return selectNeighbour({1, 0});
    case Qt::Key_Up: return selectNeighbour({0, -1});
    case Qt::Key_Down: return selectNeighbour({0, 1});
    default: QGraphicsView::keyPressEvent(event);
  }
}

void Canvas::keyReleaseEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Space || event->isAutoRepeat()) return QGraphicsView::keyReleaseEvent(event);
  spaceHeld_ = false;
  viewport()->unsetCursor();
}

void Canvas::focusOutEvent(QFocusEvent* event) {
  spaceHeld_ = false;
  QGraphicsView::focusOutEvent(event);
}

void Canvas::dragEnterEvent(QDragEnterEvent* event) { acceptIfUsable(*event); }

void Canvas::dragMoveEvent(QDragMoveEvent* event) { acceptIfUsable(*event); }

void Canvas::dragLeaveEvent(QDragLeaveEvent* event) { event->accept(); }

void Canvas::dropEvent(QDropEvent* event) {
  acceptIfUsable(*event);
  if (!event->isAccepted()) return;
  setFocus();
  const QPoint screenPoint = viewport()->mapToGlobal(event->position().toPoint());
  const QPoint point = mapToScene(event->position().toPoint()).toPoint();
  const Position place{point.x() - kNodeWidth / 2, point.y() - kNodeHeight / 2};
  const QStringList files = localFiles(*event->mimeData());
  if (const auto pipeline = std::ranges::find_if(files, isPipelineFile); pipeline != files.end()) {
    Q_EMIT pipelineDropped(*pipeline);
    return;
  }
  fitting_ = false;  // What was dropped stays under the pointer.
  GraphGestures gestures(document_);
  const TransformSpec* spec = draggedSpec(*event->mimeData());
  explainRefusal(spec != nullptr ? gestures.add(*spec, {}, place) : gestures.addDataFiles(files, place),
                 screenPoint);
}

}  // namespace tenon::ui
