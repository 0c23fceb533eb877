#include "ui/inspector/rows_field.hpp"

#include "ui/document/spec_text.hpp"
#include "ui/document/text.hpp"

namespace tenon::ui {
namespace {

QString itemPerLine(const yaml::Node* value) {
  if (value == nullptr || value->kind == yaml::Kind::Null) return {};
  QStringList lines;
  for (const yaml::Node& item : value->items) lines.append("- " + toQt(flowText(item)));
  for (const yaml::Entry& entry : value->entries)
    lines.append(toQt(flowText(entry.key) + ": " + flowText(entry.value)));
  return lines.isEmpty() ? toQt(flowText(*value)) : lines.join(u'\n');
}

}  // namespace

RowsField::RowsField(const FormContext& context, const ParamSpec& param)
    : OptionField(context, param),
      box_(new LiveBox(controlName(), specText(param.title), param.key == "elements" ? 8 : 3,
                       [this](const std::string& text) {
                         return this->param().kind == ParamKind::Yaml ? gestures().typeYaml(text)
                                                                      : gestures().typeText(text);
                       })) {
  if (param.key == "elements") box_->setPlaceholderText("- {id: 1, name: Elm}\n- {id: 2, name: Oak}");
  controls()->addWidget(box_);
  connect(box_, &LiveBox::refused, note(), &ProblemNote::showRefusal);
}

void RowsField::refreshControls(const Step&, Problems&) {
  const yaml::Node* value = gestures().value();
  box_->showValue(param().kind == ParamKind::Yaml ? itemPerLine(value) : toQt(expressionText(value)));
}

}  // namespace tenon::ui
