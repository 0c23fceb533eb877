#include "ui/inspector/option_fields.hpp"

#include <QCheckBox>
#include <QFileDialog>
#include <QMenu>
#include <QPushButton>
#include <algorithm>

#include "core/base/wording.hpp"
#include "core/expr/expression.hpp"
#include "core/transforms/beam_catalogue.hpp"
#include "ui/document/data_files.hpp"
#include "ui/document/spec_text.hpp"
#include "ui/document/text.hpp"
#include "ui/inspector/entries_field.hpp"
#include "ui/inspector/expression_edit.hpp"
#include "ui/inspector/function_edit.hpp"
#include "ui/inspector/map_fields.hpp"
#include "ui/inspector/rows_field.hpp"
#include "ui/inspector/sheet_button.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

QString foundValue(const Finding& finding) {
  if (const auto* number = std::get_if<std::int64_t>(&finding.value)) return QString::number(*number);
  if (const auto* flag = std::get_if<bool>(&finding.value)) return *flag ? "true" : "false";
  const auto& text = std::get<std::string>(finding.value);
  if (text.empty()) return OptionField::tr("none");
  // A mark by itself is easy to misread, or to miss.
  const std::map<std::string_view, QString> marks{
      {",", OptionField::tr("comma")}, {";", OptionField::tr("semicolon")}, {".", OptionField::tr("point")},
      {"|", OptionField::tr("pipe")},  {" ", OptionField::tr("space")},     {"\t", OptionField::tr("tab")}};
  const auto mark = marks.find(text);
  const QString shown = toQt(printable(text));
  return mark != marks.end() ? mark->second : shown;
}

QString findingText(const Finding& finding) { return OptionField::tr("Found: %1").arg(foundValue(finding)); }

/// Text, a path, an expression or YAML.
class LineField : public OptionField {
  Q_DECLARE_TR_FUNCTIONS(LineField)

 public:
  LineField(const FormContext& context, const TransformSpec& spec, const ParamSpec& param)
      : OptionField(context, param), edit_(makeEdit()) {
    auto* row = makeRow(line_, 4);
    row->addWidget(named(edit_, controlName(), specText(param.title)));
    controls()->addWidget(line_);
    connect(edit_, &LiveEdit::refused, note(), &ProblemNote::showRefusal);
    if (param.kind == ParamKind::Yaml) edit_->setFont(ui::font(TextStyle::Code));
    if (param.kind == ParamKind::InputPath || param.kind == ParamKind::OutputPath) {
      browse_ = makeIconButton("folder", controlName("browse"), tr("Choose a file"));
      locate_ = named(new QPushButton(tr("Locate…")), controlName("locate"), tr("Locate the missing file"));
      for (QAbstractButton* button : std::initializer_list<QAbstractButton*>{browse_, locate_}) {
        connect(button, &QAbstractButton::clicked, this, [this, &spec] { chooseFile(spec); });
        row->addWidget(button);
      }
    } else if (param.key == "sheet" && spec.category == Category::Read) {
      row->addWidget(new SheetButton(context, controlName("list"), [this](const std::string& name) {
        note()->showOutcome(gestures().pin(yaml::Node::ofText(name)));
      }));
    } else if (param.kind == ParamKind::Expression) {
      auto* insert = makeIconButton("table", controlName("columns"), tr("Insert a column"));
      connect(insert, &QToolButton::clicked, this, [this, insert] { offerColumns(*insert); });
      row->addWidget(insert);
      code_ =
          new FunctionEdit(controlName(), *note(), [this](const std::string& key, const std::string& text) {
            return gestures().typePart({key}, yaml::Node::ofText(text));
          });
      controls()->addWidget(code_);
    }
  }

 private:
  LiveEdit* makeEdit() {
    const auto commit = [this](const std::string& text) { return type(text); };
    if (param().kind == ParamKind::Expression) return new ExpressionEdit(context(), commit);
    return new LiveEdit(LiveEdit::Commit::EachKey, commit);
  }

  void refreshControls(const Step&, Problems& problems) override {
    if (locate_ != nullptr) {
      const bool missing = std::ranges::any_of(
          problems, [](const Problem& problem) { return problem.diagnostic.code == "missing-file"; });
      locate_->setVisible(missing);
      browse_->setVisible(!missing);
    }
    const yaml::Node* value = gestures().value();
    if (code_ != nullptr) {
      code_->showValue(value);
      line_->setVisible(!isFunction(value));
    }
    const bool asYaml = value != nullptr && param().kind == ParamKind::Yaml;
    edit_->showValue(asYaml ? flowText(*value) : expressionText(value));
    if (isOfReader()) edit_->setPlaceholderText(finding() != nullptr ? findingText(*finding()) : "");
  }

  Outcome type(const std::string& text) {
    if (param().kind == ParamKind::Yaml) return gestures().typeYaml(text);
    return param().kind == ParamKind::Expression ? gestures().typeExpression(text)
                                                 : gestures().typeText(text);
  }

  void chooseFile(const TransformSpec& spec) {
    const QString filter = tr("Usual files (%1);;All files (*)").arg(filePatterns(spec).join(' '));
    const auto base =
        baseFolder({.document = context().document.snapshot(), .folder = context().document.folder()});
    const QString start = pathToQt(base / toPath(edit_->text()));
    const QString file = param().kind == ParamKind::InputPath
                             ? QFileDialog::getOpenFileName(window(), tr("Read from"), start, filter)
                             : QFileDialog::getSaveFileName(window(), tr("Write to"), start, filter);
    if (!file.isEmpty()) note()->showOutcome(gestures().chooseFile(toPath(file)));
  }

  void offerColumns(const QWidget& button) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Field& field : context().inputSchema())
      menu->addAction(plainCaption(toQt(field.name)), this,
                      [this, reference = toQt(fieldReference(field.name))] {
                        edit_->insert(reference);
                        edit_->setFocus();
                      });
    if (menu->isEmpty()) menu->addAction(tr("The input's columns are not known yet"))->setEnabled(false);
    menu->popup(button.mapToGlobal(button.rect().bottomLeft()));
  }

  QWidget* line_ = new QWidget;
  LiveEdit* edit_;
  FunctionEdit* code_ = nullptr;
  QToolButton* browse_ = nullptr;
  QPushButton* locate_ = nullptr;  ///< Takes the place of `browse_` while the file is missing.
};

class FlagField : public OptionField {
  Q_DECLARE_TR_FUNCTIONS(FlagField)

 public:
  FlagField(const FormContext& context, const ParamSpec& param)
      : OptionField(context, param),
        box_(named(new QCheckBox(specText(param.title)), controlName(), specText(param.title))) {
    controls()->addWidget(box_);
    connect(box_, &QCheckBox::clicked, this, [this](bool on) {
      note()->showOutcome(isOfReader() ? gestures().pin(yaml::Node::ofBool(on)) : gestures().setFlag(on));
    });
  }

 private:
  void refreshControls(const Step&, Problems&) override {
    const yaml::Node* value = gestures().value();
    const bool* found = finding() != nullptr ? std::get_if<bool>(&finding()->value) : nullptr;
    box_->setChecked(value != nullptr   ? value->integer != 0
                     : found != nullptr ? *found
                                        : param().onByDefault);
    box_->setText(found != nullptr ? tr("%1 (as found)").arg(specText(param().title))
                                   : specText(param().title));
  }

  QCheckBox* box_;
};

class ChoiceField : public OptionField {
 public:
  ChoiceField(const FormContext& context, const ParamSpec& param)
      : OptionField(context, param), picker_(named(new Picker, controlName(), specText(param.title))) {
    controls()->addWidget(picker_);
    connect(picker_, &Picker::picked, this, [this](const QVariant& choice) {
      const std::string text = choice.toString().toStdString();
      if (isOfReader() && !text.empty())
        note()->showOutcome(gestures().pin(yaml::Node::ofText(text)));
      else
        note()->showOutcome(gestures().choose(text));
    });
  }

 private:
  void refreshControls(const Step&, Problems&) override {
    const yaml::Node* value = gestures().value();
    if (const Finding* found = finding())
      return picker_->showChoices(Picker::choicesOf(param().choices),
                                  Picker::Choice{findingText(*found), QString()});
    const QString current = toQt(value != nullptr ? value->text : param().choices.front());
    picker_->showChoices(Picker::choicesOf(param().choices), Picker::Choice{current, current});
  }

  Picker* picker_;
};

class ColumnsField : public OptionField {
  Q_DECLARE_TR_FUNCTIONS(ColumnsField)

 public:
  ColumnsField(const FormContext& context, const ParamSpec& param)
      : OptionField(context, param),
        rows_(new RowList<Row>([this](std::size_t index) { return makeColumnRow(index); })),
        add_(named(new Picker(tr("Add a column")), controlName("add"), tr("Add a column"))) {
    controls()->addWidget(rows_);
    controls()->addWidget(add_);
    connect(add_, &Picker::picked, this, [this](const QVariant& name) { put(rows_->rows().size(), name); });
  }

 private:
  struct Row {
    QWidget* widget;
    Picker* column;
  };

  Row makeColumnRow(std::size_t index) {
    const Row row{new QWidget,
                  named(new Picker, controlName(QString::number(index)), specText(param().title))};
    auto* remove =
        makeIconButton("close", controlName(QString("%1.remove").arg(index)), tr("Remove this column"));
    auto* layout = makeRow(row.widget, 4);
    layout->addWidget(row.column, 1);
    layout->addWidget(remove);
    connect(row.column, &Picker::picked, this, [this, index](const QVariant& name) { put(index, name); });
    connect(remove, &QToolButton::clicked, this, [this, index] { put(index, {}); });
    return row;
  }

  /// Replaces or adds the column at `index`; a null name removes it.
  void put(std::size_t index, const QVariant& name) {
    auto names = namesIn(gestures().value());
    names.resize(std::max(names.size(), index + 1));
    names[index] = name.toString().toStdString();
    if (name.isNull()) names.erase(names.begin() + static_cast<std::ptrdiff_t>(index));
    note()->showOutcome(gestures().setColumns(names));
  }

  void refreshControls(const Step&, Problems&) override {
    const auto names = namesIn(gestures().value());
    auto unused = fieldNames(context().inputSchema());
    std::erase_if(unused, [&](const std::string& name) { return std::ranges::contains(names, name); });
    const auto& rows = rows_->resizeTo(names.size());
    for (std::size_t index = 0; index < names.size(); ++index)
      rows[index].column->showChoices(Picker::choicesOf(unused),
                                      Picker::Choice{toQt(names[index]), toQt(names[index])});
    add_->showChoices(Picker::choicesOf(unused));
  }

  RowList<Row>* rows_;
  Picker* add_;
};

}  // namespace

OptionField::OptionField(const FormContext& context, const ParamSpec& param)
    : Section(context, param.key, param.kind == ParamKind::Flag ? QString() : specText(param.title),
              specText(param.help)),
      param_(param) {}

const Finding* OptionField::finding() const {
  return gestures().value() == nullptr ? context().results.finding(context().step, param_.key) : nullptr;
}

bool OptionField::isOfReader() const {
  const TransformSpec* spec = findSpec(context().document.step(context().step)->type);
  return spec != nullptr && spec->category == Category::Read;
}

OptionField* makeOptionField(const FormContext& context, const TransformSpec& spec, const ParamSpec& param) {
  if (param.key == "error_handling") return makeErrorHandlingField(context, param);
  if (param.key == "windowing") return makeWindowingField(context, param);
  if (param.key == "query" || (param.kind == ParamKind::Yaml && param.required))
    return new RowsField(context, param);
  switch (param.kind) {
    case ParamKind::Language: return nullptr;
    case ParamKind::Flag: return new FlagField(context, param);
    case ParamKind::Choice: return new ChoiceField(context, param);
    case ParamKind::Columns: return new ColumnsField(context, param);
    case ParamKind::Expressions:
    case ParamKind::Aggregations: return new EntriesField(context, param);
    default: return new LineField(context, spec, param);
  }
}

}  // namespace tenon::ui
