#include "ui/canvas/prompts.hpp"

#include <QToolTip>
#include <algorithm>

#include "ui/canvas/quick_add.hpp"
#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/icons.hpp"

namespace tenon::ui {

Site siteOn(const WireItem& wire, QPointF point) {
  return {.inputs = {wire.source()}, .reader = wire.target(), .place = positionAround(point)};
}

QPoint Prompts::onScreen(QPointF point) const {
  const QPoint at = view_.mapFromScene(point);
  const QRect room = view_.viewport()->rect();
  return view_.viewport()->mapToGlobal(
      QPoint(std::clamp(at.x(), 0, room.width()), std::clamp(at.y(), 0, room.height())));
}

void Prompts::adopt(QWidget* popup) {
  popup->setAttribute(Qt::WA_DeleteOnClose);
  connect(&scene_.document(), &PipelineDocument::changed, popup, &QWidget::close);
}

QMenu* Prompts::makeMenu(const QString& objectName, const QString& title) {
  auto* menu = named(new QMenu(&view_), objectName, title);
  adopt(menu);
  return menu;
}

void Prompts::popUp(QMenu* menu, QPointF point) const {
  if (menu->isEmpty()) menu->addAction(tr("There is nothing to choose from."))->setEnabled(false);
  menu->popup(onScreen(point));
  menu->setActiveAction(menu->actions().constFirst());
}

void Prompts::explain(const Outcome& outcome, QPointF point) {
  if (!outcome) QToolTip::showText(onScreen(point), plainTip(wordsOf(outcome.error())), &view_);
}

void Prompts::quickAdd(const Site& site, QPointF point) {
  auto* popup = new QuickAdd(site, &view_);
  adopt(popup);
  connect(popup, &QuickAdd::chosen, this, [this, site, point](const TransformSpec& spec) {
    const Outcome outcome = GraphGestures(scene_.document()).add(spec, site);
    explain(outcome, point);
    if (outcome) Q_EMIT stepAdded();
  });
  popup->popUp(onScreen(point));
}

void Prompts::landWire(const LooseWire& wire, InputPort port, QPointF point) {
  if (!port.slot) {
    const NodeFace& face = scene_.node(port.step)->face();
    const auto free = std::ranges::find(face.inputs, false, &NodeFace::Port::wired);
    if (free != face.inputs.end())
      port.slot = free->slot;
    else if (!wire.lifted && face.hasOutput)
      return offerToCombine(wire.source, port.step, point);
  }
  GraphGestures gestures(scene_.document());
  explain(wire.lifted ? gestures.rewire(wire.source, *wire.lifted, port) : gestures.wire(wire.source, port),
          point);
}

void Prompts::offerToCombine(const std::string& dragged, const std::string& other, QPointF point) {
  QMenu* menu = makeMenu("canvas.offer", tr("Combine two steps"));
  const auto offer = [&](const char* type, const QString& text) {
    menu->addAction(stepIcon(type), plainCaption(text.arg(toQt(dragged), toQt(other))), this, [=, this] {
      explain(GraphGestures(scene_.document()).add(*findSpec(type), StepNames{dragged, other}), point);
    });
  };
  offer("Join", tr("Join %1 with %2"));
  offer("Flatten", tr("Flatten: stack the rows of %1 and %2"));
  popUp(menu, point);
}

void Prompts::chooseReader(const LooseWire& wire, QPointF point) {
  QMenu* menu = makeMenu("canvas.readers", tr("Connect %1 to").arg(toQt(wire.source)));
  for (const Step& step : scene_.document().graph().steps)
    if (step.name != OutputPort::named(scene_.document().graph(), wire.source).step)
      menu->addAction(stepIcon(step.type), plainCaption(toQt(step.name)), this,
                      [this, wire, name = step.name, point] { landWire(wire, {name}, point); });
  popUp(menu, point);
}

void Prompts::chooseWire(const std::string& step, QPointF point) {
  QMenu* menu = makeMenu("canvas.wires", tr("Put %1 on a wire").arg(toQt(step)));
  for (const WireItem* wire : scene_.wires()) {
    const InputPort port = wire->target();
    if (wire->source() == step || port.step == step) continue;
    menu->addAction(plainCaption(tr("%1 to %2").arg(toQt(wire->source()), toQt(port.step))), this,
                    [this, step, port, place = positionAround(wire->middle()), point] {
                      explain(GraphGestures(scene_.document()).insert(step, port, place), point);
                    });
  }
  popUp(menu, point);
}

}  // namespace tenon::ui
