#include "ui/canvas/selection_commands.hpp"

#include <QAccessible>
#include <QApplication>
#include <QClipboard>
#include <algorithm>

#include "ui/canvas/graph_walk.hpp"
#include "ui/document/text.hpp"

namespace tenon::ui {
namespace {

Outcome copyToClipboard(const PipelineDocument& document) {
  std::vector<StepId> steps;
  for (const std::string& name : document.selection())
    if (const auto id = document.graph().find(name)) steps.push_back(*id);
  if (steps.empty()) return {};
  return copySteps(document.graph(), steps).transform([](const std::string& text) {
    QApplication::clipboard()->setText(toQt(text));
  });
}

}  // namespace

WireItem* SelectionCommands::selectedWire() const {
  const auto ports = scene_.selectedWires();
  return ports.empty() ? nullptr : scene_.wireInto(ports.front());
}

QPointF SelectionCommands::spot() const {
  if (const WireItem* wire = selectedWire()) return wire->middle();
  const NodeItem* node = scene_.standIn(document_.currentStep());
  return node != nullptr ? node->outputPoint() + QPointF(kGridPitch, 0) : view_.visibleArea().center();
}

void SelectionCommands::quickAdd() {
  const WireItem* wire = selectedWire();
  prompts_.quickAdd(wire != nullptr ? siteOn(*wire, wire->middle())
                                    : Site{.inputs = scene_.results().selectedOutputs(), .loose = true},
                    spot());
}

void SelectionCommands::connect() {
  if (const WireItem* wire = selectedWire())
    prompts_.chooseReader({wire->output().name(), wire->target()}, spot());
  else if (!document_.selection().empty())
    prompts_.chooseReader({scene_.results().preview().name()}, spot());
}

void SelectionCommands::putOnWire() {
  if (!document_.selection().empty()) prompts_.chooseWire(document_.currentStep(), spot());
}

void SelectionCommands::remove() {
  const QPointF point = spot();
  prompts_.explain(GraphGestures(document_).remove(StepNames(document_.selection()), scene_.selectedWires()),
                   point);
}

void SelectionCommands::copy() { prompts_.explain(copyToClipboard(document_), spot()); }

void SelectionCommands::cut() {
  const Outcome copied = copyToClipboard(document_);
  if (copied) return remove();
  prompts_.explain(copied, spot());
}

void SelectionCommands::paste() {
  const QPoint pointer = view_.viewport()->mapFromGlobal(QCursor::pos());
  const QPointF point =
      view_.viewport()->rect().contains(pointer) ? view_.mapToScene(pointer) : view_.visibleArea().center();
  prompts_.explain(
      GraphGestures(document_).paste(QApplication::clipboard()->text().toStdString(), positionAround(point)),
      point);
}

void SelectionCommands::duplicate() {
  const QPointF point = spot();
  prompts_.explain(GraphGestures(document_).duplicate(StepNames(document_.selection())), point);
}

void SelectionCommands::layOut() {
  const Outcome outcome = GraphGestures(document_).layOut();
  view_.fit();
  prompts_.explain(outcome, spot());
}

void SelectionCommands::nudge(QPoint direction) {
  Moves moves;
  QString mergeKey = "nudge";
  for (const std::string& name : document_.selection()) {
    moves.emplace_back(name, positionOf(scene_.node(name)->pos() + kGridPitch * direction));
    mergeKey += '\n' + toQt(name);
  }
  const Outcome outcome = GraphGestures(document_).move(moves, mergeKey);
  prompts_.explain(outcome, spot());
}

void SelectionCommands::toggleComposite() {
  if (const CompositeItem* composite = scene_.folds().around(scene_.node(document_.currentStep())))
    scene_.toggle(*composite);
}

void SelectionCommands::selectAll() {
  StepNames names;
  for (const Step& step : document_.graph().steps) names.push_back(step.name);
  document_.select(std::move(names));
}

const NodeItem* SelectionCommands::origin() {
  const WireItem* wire = selectedWire();
  if (wire == nullptr)
    origin_ = document_.currentStep();
  else if (scene_.standIn(origin_) != scene_.standIn(wire->source()))
    origin_ = wire->target().step;
  return scene_.standIn(origin_);
}

void SelectionCommands::selectNeighbour(QPoint direction, bool extending) {
  if (scene_.shownNodes().empty()) return;
  const NodeItem* next = nullptr;
  if (const WireItem* wire = selectedWire())
    next = scene_.standIn(direction.x() + direction.y() < 0 ? wire->source() : wire->target().step);
  else
    next = origin() != nullptr ? neighbourOf(scene_, *origin(), direction) : scene_.shownNodes().front();
  if (next == nullptr) return;
  const StepNames reached = scene_.stepsOf(*next);
  StepNames names = extending ? document_.selection() : StepNames();
  std::erase_if(names, [&](const std::string& name) { return std::ranges::contains(reached, name); });
  names.append_range(reached);
  document_.select(std::move(names));
}

void SelectionCommands::selectNextWire() {
  const NodeItem* node = origin();
  WireItem* wire = node != nullptr ? nextWireOf(scene_, *node) : nullptr;
  if (wire == nullptr) return;
  scene_.selectOnly(wire);
  QAccessibleAnnouncementEvent spoken(
      &view_, Prompts::tr("Wire from %1 to %2").arg(toQt(wire->source()), toQt(wire->target().step)));
  QAccessible::updateAccessibility(&spoken);
}

}  // namespace tenon::ui
