#include "ui/inspector/inputs_section.hpp"

#include "ui/document/graph_gestures.hpp"
#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {

InputsSection::InputsSection(const FormContext& context, const QString& title)
    : Section(context, "input", title),
      rows_(new RowList<Row>([this](std::size_t slot) { return makeInputRow(slot); })),
      add_(named(new Picker(tr("Add an input")), controlName("add"), tr("Add an input"))) {
  controls()->addWidget(rows_);
  controls()->addWidget(add_);
  wireOnPick(add_, std::nullopt);
}

std::function<void(const Step&)> InputsSection::extendRow(std::size_t, QHBoxLayout&, QVBoxLayout&) {
  return {};
}

InputsSection::Row InputsSection::makeInputRow(std::size_t slot) {
  auto* source = named(new Picker(tr("Choose a step")), controlName(QString::number(slot)),
                       tr("Input %1").arg(inputLetter(slot)));
  wireOnPick(source, slot);
  auto* remove = makeIconButton("close", controlName(QString("%1.remove").arg(slot)), tr("Disconnect"));
  connect(remove, &QToolButton::clicked, this, [this, slot] {
    note()->showOutcome(GraphGestures(context().document).remove({}, {{context().step, slot}}));
  });
  auto* widget = new QWidget;
  auto* lines = makeColumn(widget, 4);
  auto* line = makeRow(nullptr, 4);
  lines->addLayout(line);
  line->addWidget(source, 1);
  line->addWidget(remove);
  return {widget, source, extendRow(slot, *line, *lines)};
}

void InputsSection::wireOnPick(const Picker* picker, std::optional<std::size_t> slot) {
  connect(picker, &Picker::picked, this, [this, slot](const QVariant& source) {
    note()->showOutcome(
        GraphGestures(context().document).wire(source.toString().toStdString(), {context().step, slot}));
    Problems unchanged;
    refreshControls(*context().document.step(context().step), unchanged);  // Takes back a refused choice.
  });
}

void InputsSection::refreshControls(const Step& step, Problems&) {
  const auto sources = context().sources();
  const auto& rows = rows_->resizeTo(step.inputs.size());
  for (std::size_t slot = 0; slot < rows.size(); ++slot) {
    const auto& source = step.inputs[slot].step;
    const QString name =
        source ? toQt(OutputPort::of(context().document.graph(), step.inputs[slot]).name()) : QString();
    rows[slot].source->showChoices(sources,
                                   source ? std::optional(Picker::Choice{name, name}) : std::nullopt);
    if (rows[slot].refreshExtension) rows[slot].refreshExtension(step);
  }
  add_->showChoices(sources);
  add_->setVisible(rows.empty() || arityOf(step) != Arity::One);
}

}  // namespace tenon::ui
