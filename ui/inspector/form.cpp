#include "ui/inspector/form.hpp"

#include <algorithm>

#include "ui/document/graph_gestures.hpp"
#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {

Schema FormContext::inputSchema(std::size_t slot) const {
  const Schema* schema = results.inputSchema(step, slot);
  return schema != nullptr ? *schema : Schema();
}

Picker::Choices FormContext::sources() const {
  std::vector<std::string> names;
  for (const OutputPort& port : outputPorts(document.graph()))
    if (port.step != step) names.push_back(port.name());
  return Picker::choicesOf(names);
}

Problems takeProblems(Problems& problems, const std::function<bool(const Problem&)>& wanted) {
  const auto taken = std::ranges::stable_partition(problems, std::not_fn(wanted));
  Problems result(taken.begin(), taken.end());
  problems.erase(taken.begin(), taken.end());
  return result;
}

Section::Section(const FormContext& context, std::string option, const QString& title, const QString& help)
    : Form(context),
      option_(std::move(option)),
      controls_(makeColumn(nullptr, 4)),
      note_(new ProblemNote(context.results, controlName("problem"))),
      help_(makeParagraph(help)) {
  auto* column = makeColumn(this, 4);
  if (!title.isEmpty()) column->addWidget(makeLabel(title, TextStyle::Strong));
  column->addLayout(controls_);
  column->addWidget(note_);
  column->addWidget(help_);
  connect(&context.document, &PipelineDocument::changed, note_, &ProblemNote::forgetOutcome);
}

void Section::refresh(const Step& step, Problems& problems) {
  Problems own = takeProblems(problems, [this](const Problem& problem) { return problem.option == option_; });
  refreshControls(step, own);
  const bool saidAlready = std::ranges::any_of(own, [this](const Problem& problem) {
    return toQt(problem.diagnostic.remedy).contains(help_->text());
  });
  help_->setVisible(!help_->text().isEmpty() && !saidAlready);
  note_->showProblems(std::move(own));
}

QString Section::controlName(const QString& part) const {
  return "inspector." + toQt(option_) + (part.isEmpty() ? "" : "." + part);
}

SectionedForm::SectionedForm(const FormContext& context, std::vector<Form*> sections)
    : Form(context), sections_(std::move(sections)) {
  auto* column = makeColumn(this, 16);
  for (Form* section : sections_) column->addWidget(section);
}

void SectionedForm::refresh(const Step& step, Problems& problems) {
  for (Form* section : sections_) section->refresh(step, problems);
}

void retire(QWidget* widget) {
  // Losing the focus would commit half-typed text, in the middle of the change that removed its field.
  for (QWidget* control : widget->findChildren<QWidget*>()) {
    control->blockSignals(true);
    control->setObjectName("");
  }
  widget->setObjectName("");
  widget->hide();
  widget->parentWidget()->layout()->removeWidget(widget);
  widget->deleteLater();
}

}  // namespace tenon::ui
