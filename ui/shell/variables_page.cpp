#include "ui/shell/variables_page.hpp"

#include "core/pipeline/variables.hpp"
#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {

VariablesPage::VariablesPage(PipelineDocument& document, LiveResults& results)
    : document_(document),
      rows_(new RowList<Row>([this](std::size_t index) { return makeVariableRow(index); })),
      help_(makeParagraph({})),
      note_(new ProblemNote(results, "variables.problem")) {
  named(this, "variables", tr("Variables"));
  setFrameShape(NoFrame);
  setWidgetResizable(true);
  auto* content = new QWidget;
  auto* column = makeColumn(content, 8, 12);
  column->addWidget(rows_);
  column->addWidget(note_);
  column->addWidget(help_);
  column->addStretch();
  setWidget(content);
  connect(&document, &PipelineDocument::changed, this, &VariablesPage::refresh);
}

VariablesPage::Row VariablesPage::makeVariableRow(std::size_t index) {
  const QString name = QString("variables.%1").arg(index);
  auto* forget = makeIconButton("close", name + ".remove", tr("Remove this value"));
  const Row row{new QWidget, makeLabel({}, TextStyle::Code),
                new LiveEdit(LiveEdit::Commit::EachKey,
                             [this, index](const std::string& text) { return set(index, text); }),
                forget, makeLabel({}, TextStyle::Small, Role::Muted)};
  row.value->setObjectName(name);
  row.value->setFont(ui::font(TextStyle::Code));
  row.value->setFixedWidth(px(360));
  auto* line = makeRow(row.widget, 8);
  line->addWidget(row.name);
  line->addWidget(row.value);
  line->addWidget(forget);
  line->addWidget(row.remark, 1);
  connect(row.value, &LiveEdit::refused, note_, &ProblemNote::showRefusal);
  connect(forget, &QToolButton::clicked, this,
          [this, index] { note_->showOutcome(set(index, std::nullopt)); });
  return row;
}

Outcome VariablesPage::set(std::size_t index, const std::optional<std::string>& value) {
  if (index >= rows_->rows().size()) return {};
  const QString name = rows_->rows()[index].name->text();
  const auto write = [&](Draft& draft) {
    draft.apply(setVariable(*document_.written(), name.toStdString(), value));
  };
  return document_.edit(tr("Change %1").arg(name), write, value ? "variable " + name : QString());
}

void VariablesPage::showEvent(QShowEvent*) { refresh(); }

void VariablesPage::refresh() {
  if (!isVisible()) return;
  const std::vector<Variable> variables = listVariables(*document_.written());
  const auto& rows = rows_->resizeTo(variables.size());
  int nameWidth = px(96);
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Variable& variable = variables[index];
    const Row& row = rows[index];
    row.name->setText(toQt(variable.name));
    row.value->setAccessibleName(toQt(variable.name));
    row.value->showValue(variable.saved.value_or(""));
    row.value->setPlaceholderText(variable.saved ? tr("empty text") : tr("no value yet"));
    row.forget->setEnabled(variable.saved.has_value());
    row.remark->setText(variable.firstUse ? QString() : tr("No tag in this file uses it."));
    nameWidth = std::max(nameWidth, row.name->fontMetrics().horizontalAdvance(row.name->text()));
  }
  for (const Row& row : rows) row.name->setFixedWidth(std::min(nameWidth + px(4), px(320)));
  help_->setText(rows.empty()
                     ? tr("This pipeline has no variables. Write {{ name }} in the YAML, and set it here.")
                     : tr("Each value takes the place of its {{ name }}, and is saved with the pipeline."));
}

}  // namespace tenon::ui
