#include "ui/inspector/entries_field.hpp"

#include "core/expr/expression.hpp"
#include "ui/document/text.hpp"
#include "ui/inspector/expression_edit.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {

EntriesField::EntriesField(const FormContext& context, const ParamSpec& param)
    : OptionField(context, param),
      rows_(new RowList<Row>([this](std::size_t index) { return makeEntryRow(index); })),
      add_(new Picker(aggregates() ? tr("Add a total") : tr("Add a field"))) {
  controls()->addWidget(rows_);
  controls()->addWidget(named(add_, controlName("add"), add_->placeholderText()));
  connect(add_, &Picker::picked, this, &EntriesField::add);
}

EntriesField::Row EntriesField::makeEntryRow(std::size_t index) {
  const auto part = [&](const char* name) { return controlName(QString("%1.%2").arg(index).arg(name)); };
  const auto rename = [this, index](const std::string& name) { return gestures().renameEntry(index, name); };
  const auto type = [this, index](const std::string&) { return write(index); };
  Row row{.widget = new QWidget,
          .name = named(new LiveEdit(LiveEdit::Commit::WhenDone, rename), part("name"), tr("Field name")),
          .function = aggregates() ? named(new Picker, part("function"), tr("Function")) : nullptr,
          .expression = named(new ExpressionEdit(context(), type), part("expression"), tr("Expression")),
          .note = new ProblemNote(context().results, part("problem"))};
  row.code = new FunctionEdit(controlName(QString::number(index)), *row.note,
                              [this, index](const std::string& key, const std::string& text) {
                                if (index >= gestures().entries().size()) return Outcome();
                                yaml::Path path{gestures().entries()[index].key.text, key};
                                if (aggregates()) path.insert(path.begin() + 1, "value");
                                return gestures().typePart(path, yaml::Node::ofText(text));
                              });
  row.expression->setPlaceholderText(tr("expression"));
  auto* remove = makeIconButton("close", part("remove"), tr("Remove this field"));

  auto* line = makeRow(nullptr, 4);
  line->addWidget(row.name, 1);
  line->addWidget(makeLabel("=", TextStyle::Body, Role::Muted));
  if (row.function != nullptr) {
    row.function->setFixedWidth(px(72));
    line->addWidget(row.function);
    connect(row.function, &Picker::picked, this, [this, index, row] { row.note->showOutcome(write(index)); });
  }
  auto* lines = makeColumn(nullptr, 4);
  lines->addLayout(line);
  lines->addWidget(row.expression);
  auto* removable = makeRow(nullptr, 4);
  removable->addLayout(lines, 1);
  removable->addWidget(remove, 0, Qt::AlignTop);
  auto* column = makeColumn(row.widget, 4);
  column->addLayout(removable);
  column->addWidget(row.code);
  column->addWidget(row.note);
  column->addSpacing(px(4));

  for (const LiveEdit* edit : {row.name, row.expression})
    connect(edit, &LiveEdit::refused, row.note, &ProblemNote::showRefusal);
  connect(remove, &QToolButton::clicked, this,
          [this, index] { note()->showOutcome(gestures().removeEntry(index)); });
  return row;
}

Outcome EntriesField::write(std::size_t index) {
  if (index >= rows_->rows().size()) return {};
  const Row& row = rows_->rows()[index];
  const std::string expression = row.expression->text().toStdString();
  return aggregates()
             ? gestures().setAggregation(index, {row.function->currentText().toStdString(), expression})
             : gestures().typeField(index, expression, context().inputSchema());
}

void EntriesField::add(const QVariant& column) {
  const std::string name = column.toString().toStdString();
  const bool addsFunction = column.typeId() == QMetaType::Bool;
  const Outcome outcome = aggregates()   ? gestures().addAggregation(name, context().inputSchema())
                          : addsFunction ? gestures().addFunction("new_field")
                          : column.isNull()
                              ? gestures().addField("new_field", "", {})
                              : gestures().addField(name, fieldReference(name), context().inputSchema());
  note()->showOutcome(outcome);
  if (!outcome || (!column.isNull() && !addsFunction)) return;
  rows_->rows().back().name->setFocus();
  rows_->rows().back().name->selectAll();
}

void EntriesField::refreshControls(const Step&, Problems& problems) {
  const auto entries = gestures().entries();
  const auto& rows = rows_->resizeTo(entries.size());
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const Row& row = rows[index];
    row.name->showValue(entries[index].key.text);
    const yaml::Node* code = aggregates() ? entries[index].value.find("value") : &entries[index].value;
    row.code->showValue(code);
    row.expression->setVisible(!isFunction(code));
    if (row.function != nullptr) {
      const auto [function, value] = aggregationOf(entries[index]);
      row.function->showChoices(Picker::choicesOf(param().choices),
                                Picker::Choice{toQt(function), toQt(function)});
      row.expression->showValue(value);
    } else {
      row.expression->showValue(expressionText(&entries[index].value));
    }
    row.note->showProblems(
        takeProblems(problems, [index](const Problem& problem) { return problem.entry == index; }));
  }
  auto choices = Picker::choicesOf(fieldNames(context().inputSchema()));
  if (!aggregates())
    choices.insert(choices.begin(), {{tr("A computed field"), {}}, {tr("A Python function"), true}});
  add_->showChoices(std::move(choices));
}

}  // namespace tenon::ui
