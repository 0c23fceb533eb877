#include "ui/canvas/canvas.hpp"

#include <QAccessible>
#include <QApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QMimeData>
#include <QTimer>
#include <QToolTip>
#include <algorithm>

#include "ui/canvas/accessible_graph.hpp"
#include "ui/canvas/box_drag.hpp"
#include "ui/canvas/minimap.hpp"
#include "ui/canvas/node_drag.hpp"
#include "ui/canvas/step_palette.hpp"
#include "ui/canvas/wire_drag.hpp"
#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

constexpr int kRevealMargin = 24;
constexpr int kKeyPanPixels = 80;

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

void acceptIfUsable(QDropEvent& event, bool frozen) {
  const QStringList files = localFiles(*event.mimeData());
  event.setDropAction(Qt::CopyAction);  // A move would let a file manager delete the file.
  event.setAccepted(frozen ? std::ranges::any_of(files, isPipelineFile)
                           : draggedSpec(*event.mimeData()) != nullptr || !files.isEmpty());
}

}  // namespace

Canvas::Canvas(PipelineDocument& document, LiveResults& results, Runner& runner) : document_(document) {
  installAccessibleGraph();
  // Before the scene connects, so that a drag ends while the items that it points to are still there.
  connect(&document, &PipelineDocument::changed, this, [this] { drag_.reset(); });
  scene_ = new GraphScene(document, results, runner, this);
  prompts_ = std::make_unique<Prompts>(*scene_, *this);
  commands_ = std::make_unique<SelectionCommands>(*scene_, *this, *prompts_);
  emptyState_ = new EmptyState(viewport());
  banner_ = new ErrorBanner(viewport());
  new Minimap(*scene_, *this);
  named(this, "canvas", tr("Pipeline canvas"));
  setScene(scene_);
  // Inside the viewport, which alone takes drops.
  auto* column = makeColumn(viewport(), 8, 12);
  column->addWidget(banner_);
  column->addStretch();
  column->addWidget(emptyState_, 0, Qt::AlignCenter);
  column->addStretch();

  connect(banner_, &ErrorBanner::followed, this,
          [this] { Q_EMIT errorRequested(document_.graph().diagnostics.front().range.begin); });
  connect(&document, &PipelineDocument::replaced, this, [this] {
    setFitting(true);
    stepCount_ = 0;
  });
  connect(&document, &PipelineDocument::changed, this, &Canvas::followDocument);
  connect(&document, &PipelineDocument::selectionChanged, this, &Canvas::revealCurrentStep);
  followDocument();
}

void Canvas::followDocument() {
  const QString obstacle = obstacleIn(document_.graph());
  const bool empty = scene_->shownNodes().empty();
  emptyState_->explain(obstacle);
  emptyState_->setVisible(empty);
  banner_->setMessage(empty ? tr("The text has an error.") : obstacle);
  if (banner_->isHidden() != obstacle.isEmpty()) viewport()->update();
  banner_->setVisible(!obstacle.isEmpty());
  if (scene_->isFrozen()) return;
  const std::size_t stepCount = document_.graph().steps.size();
  if (std::exchange(stepCount_, stepCount) == stepCount) return;
  if (isFitting()) return fit();
  // New steps may push the current one aside. Queued, since the edit may yet select another.
  QTimer::singleShot(0, this, &Canvas::revealCurrentStep);
}

void Canvas::showEvent(QShowEvent* event) {
  ZoomView::showEvent(event);
  // Once the layout has given the view its size.
  if (!event->spontaneous()) QTimer::singleShot(0, this, &Canvas::revealCurrentStep);
}

void Canvas::revealCurrentStep() {
  NodeItem* node = currentNode();
  if (node == nullptr) return;
  if (QApplication::mouseButtons() == Qt::NoButton && !drag_ &&
      !visibleArea().contains(node->sceneBoundingRect()))
    ensureVisible(node, kRevealMargin, kRevealMargin);
  if (!hasFocus() || !QAccessible::isActive()) return;
  QAccessibleEvent focus(node, QAccessible::Focus);
  QAccessible::updateAccessibility(&focus);
}

void Canvas::drawForeground(QPainter* painter, const QRectF& rect) {
  if (scene_->isFrozen()) painter->fillRect(rect, tint(Role::Canvas, 0.6));
  if (!ringShown_) return;
  painter->save();
  painter->resetTransform();
  paintBox(*painter, viewport()->rect(), 0, Qt::transparent, color(Role::Accent), 2);
  painter->restore();
}

bool Canvas::viewportEvent(QEvent* event) {
  const auto* help = dynamic_cast<QHelpEvent*>(event);
  if (help == nullptr) return ZoomView::viewportEvent(event);
  const StepNames steps = stepsAt(mapToScene(help->pos()));
  const NodeItem* node = steps.empty() ? nullptr : scene_->standIn(steps.front());
  if (node != nullptr && scene_->stepsOf(*node) == steps)
    QToolTip::showText(help->globalPos(), plainTip(toQt(node->name()) + '\n' + node->face().description()),
                       viewport(), mapFromScene(node->sceneBoundingRect()).boundingRect());
  return true;
}

StepNames Canvas::stepsAt(QPointF point) const {
  if (const NodeItem* node = scene_->nodeAt(point)) return {node->name()};
  const CompositeItem* composite = scene_->folds().handleAt(point);
  return composite != nullptr ? composite->stepNames() : StepNames();
}

std::unique_ptr<Drag> Canvas::startDrag(QPointF point, bool extending) {
  if (auto wire = WireDrag::startAt(*scene_, *prompts_, point)) return wire;
  const CompositeItem* composite =
      scene_->nodeAt(point) == nullptr ? scene_->folds().handleAt(point) : nullptr;
  if (composite != nullptr && composite->isToggleAt(point)) {
    scene_->toggle(*composite);
    clickToggled_ = true;
    return nullptr;
  }
  if (StepNames steps = stepsAt(point); !steps.empty())
    return std::make_unique<NodeDrag>(*scene_, *prompts_, std::move(steps), extending, point);
  WireItem* wire = scene_->wireNear(point, kWirePickReach);
  if (!extending)
    scene_->selectOnly(wire);
  else if (wire != nullptr)
    scene_->toggleSelected(*wire);
  return std::make_unique<BoxDrag>(*scene_, point);
}

void Canvas::cancelDrag() {
  if (std::exchange(drag_, nullptr)) scene_->restore();
}

void Canvas::mousePressEvent(QMouseEvent* event) {
  cancelDrag();
  showRing(false);
  if (event->button() != Qt::LeftButton || scene_->isFrozen()) return;
  selectedBeforeClick_ = document_.selection();
  clickToggled_ = false;
  restingAt_ = event->pos();
  const SharedDocument before = document_.snapshot();
  auto drag = startDrag(mapToScene(event->pos()),
                        event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier));
  // A change of selection can make a form commit what was typed in it.
  if (before == document_.snapshot()) drag_ = std::move(drag);
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
  const QPointF point = mapToScene(event->pos());
  if (!drag_) return hover(point);
  // A hand that shakes during a click must not edit the file.
  if (restingAt_ && (event->pos() - *restingAt_).manhattanLength() < QApplication::startDragDistance())
    return;
  restingAt_.reset();
  setFitting(false);
  if (!viewport()->rect().contains(event->pos())) ensureVisible(QRectF(point, QSizeF(1, 1)), 0, 0);
  drag_->moveTo(point);
}

void Canvas::hover(QPointF point) {
  if (isSpaceHeld() || scene_->isFrozen()) return;
  const NodeItem* node = scene_->nodeAt(point);
  const bool onPort = node != nullptr && (node->isOutputAt(point) || node->inputAt(point));
  viewport()->setCursor(onPort ? Qt::CrossCursor : Qt::ArrowCursor);
  scene_->target(nullptr, node == nullptr ? scene_->wireNear(point, kWirePickReach) : nullptr);
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton || !drag_) return;
  const auto drag = std::exchange(drag_, nullptr);
  if (restingAt_) {
    drag->click();
    const QPointF point = mapToScene(event->pos());
    if (const NodeItem* node = scene_->nodeAt(point); node != nullptr && node == currentNode())
      scene_->results().showOutput(node->tagAt(point));
    return;
  }
  drag->drop(mapToScene(event->pos()));
  scene_->restore();
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton || scene_->isFrozen() || clickToggled_) return;
  const QPointF point = mapToScene(event->pos());
  if (const NodeItem* node = scene_->nodeAt(point)) {
    if (node != currentNode() || node->isOutputAt(point) || node->inputAt(point))
      return mousePressEvent(event);
    Q_EMIT editRequested();
  } else if (const CompositeItem* composite = scene_->folds().handleAt(point)) {
    scene_->toggle(*composite);
  } else {
    const WireItem* wire = scene_->wireNear(point, kWirePickReach);
    setFitting(false);
    prompts_->quickAdd(
        wire != nullptr ? siteOn(*wire, point)
                        : Site{.inputs = selectedBeforeClick_, .place = positionAround(point), .loose = true},
        point);
  }
}

void Canvas::contextMenuEvent(QContextMenuEvent* event) {
  if (event->reason() == QContextMenuEvent::Mouse) {
    const QPointF point = mapToScene(event->pos());
    const StepNames steps = stepsAt(point);
    if (!steps.empty() && !std::ranges::contains(document_.selection(), steps.back()))
      document_.select(steps);
    if (WireItem* wire = steps.empty() ? scene_->wireNear(point, kWirePickReach) : nullptr)
      scene_->selectOnly(wire);
  }
  QList<QAction*> usable = actions();
  usable.removeIf([](const QAction* action) { return !action->isEnabled(); });
  QMenu::exec(usable, event->globalPos(), nullptr, this);
}

void Canvas::pressArrow(QPoint direction, Qt::KeyboardModifiers modifiers) {
  if (modifiers.testFlag(Qt::AltModifier) || scene_->isFrozen()) return panBy(-kKeyPanPixels * direction);
  if (!modifiers.testFlag(Qt::ControlModifier))
    return commands_->selectNeighbour(direction, modifiers.testFlag(Qt::ShiftModifier));
  commands_->nudge(direction);
  revealCurrentStep();
}

void Canvas::openCurrentNode() {
  if (currentNode() != nullptr && currentNode()->face().closedComposite) return commands_->toggleComposite();
  Q_EMIT editRequested();
}

void Canvas::keyPressEvent(QKeyEvent* event) {
  switch (event->key()) {
    case Qt::Key_Escape: return drag_ ? cancelDrag() : scene_->selectOnly(nullptr);
    case Qt::Key_Return:
    case Qt::Key_Enter: return openCurrentNode();
    case Qt::Key_Left: return pressArrow({-1, 0}, event->modifiers());
    case Qt::Key_Right: return pressArrow({1, 0}, event->modifiers());
    case Qt::Key_Up: return pressArrow({0, -1}, event->modifiers());
    case Qt::Key_Down: return pressArrow({0, 1}, event->modifiers());
    default: ZoomView::keyPressEvent(event);
  }
}

void Canvas::showRing(bool shown) {
  if (std::exchange(ringShown_, shown) != shown) viewport()->update();
}

void Canvas::focusInEvent(QFocusEvent* event) {
  showRing(event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason);
  ZoomView::focusInEvent(event);
}

void Canvas::focusOutEvent(QFocusEvent* event) {
  showRing(false);
  cancelDrag();
  ZoomView::focusOutEvent(event);
}

Site Canvas::siteForDrop(const TransformSpec& spec, QPointF point) const {
  const WireItem* wire = scene_->nodeAt(point) == nullptr ? scene_->wireNear(point, kWireDropReach) : nullptr;
  return wire != nullptr && siteOn(*wire, point).takes(spec) ? siteOn(*wire, point)
                                                             : Site{.place = positionAround(point)};
}

void Canvas::dragEnterEvent(QDragEnterEvent* event) { acceptIfUsable(*event, scene_->isFrozen()); }

void Canvas::dragMoveEvent(QDragMoveEvent* event) {
  acceptIfUsable(*event, scene_->isFrozen());
  const TransformSpec* spec = draggedSpec(*event->mimeData());
  if (spec == nullptr) return;
  const auto reader = siteForDrop(*spec, mapToScene(event->position().toPoint())).reader;
  scene_->target(nullptr, reader ? scene_->wireInto(*reader) : nullptr);
}

void Canvas::dragLeaveEvent(QDragLeaveEvent*) { scene_->target(nullptr, nullptr); }

void Canvas::dropEvent(QDropEvent* event) {
  acceptIfUsable(*event, scene_->isFrozen());
  if (!event->isAccepted()) return;
  setFocus();
  scene_->target(nullptr, nullptr);
  const QStringList files = localFiles(*event->mimeData());
  if (std::ranges::any_of(files, isPipelineFile)) {
    Q_EMIT pipelineDropped(files);
    return;
  }
  setFitting(false);  // What was dropped stays under the pointer.
  const QPointF point = mapToScene(event->position().toPoint());
  GraphGestures gestures(document_);
  const TransformSpec* spec = draggedSpec(*event->mimeData());
  prompts_->explain(spec != nullptr ? gestures.add(*spec, siteForDrop(*spec, point))
                                    : gestures.addDataFiles(files, positionAround(point)),
                    point);
}

}  // namespace tenon::ui
