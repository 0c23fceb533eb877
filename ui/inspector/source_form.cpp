#include "ui/inspector/source_form.hpp"

#include "core/base/wording.hpp"
#include "ui/inspector/option_fields.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

bool isUsualOption(const ParamSpec& param) {
  constexpr std::array<std::string_view, 6> kUsual{"delimiter", "header", "lines",
                                                   "range",     "sheet",  "skiprows"};
  return param.required || std::ranges::contains(kUsual, param.key);
}

bool isAbout(const Problem& problem, const std::string& option) {
  return problem.option == option || problem.diagnostic.remedy.contains(quote(option));
}

}  // namespace

SourceForm::SourceForm(const FormContext& context, const TransformSpec& spec)
    : Form(context), more_(makeDisclosure("inspector.more", tr("More options"))) {
  for (const ParamSpec& param : spec.params) {
    Form* field = makeOptionField(context, spec, param);
    if (field == nullptr) continue;
    if (isUsualOption(param))
      sections_.push_back(field);
    else
      rare_.push_back({param.key, field});
  }
  auto* column = makeColumn(this, 16);
  for (Form* section : sections_) column->addWidget(section);
  column->addWidget(more_, 0, Qt::AlignLeft);
  for (const RareOption& option : rare_) column->addWidget(sections_.emplace_back(option.field));
  connect(more_, &QToolButton::toggled, this, &SourceForm::showRareOptions);
}

void SourceForm::refresh(const Step& step, Problems& problems) {
  for (RareOption& option : rare_) {
    const Finding* found = context().results.finding(step.name, option.key);
    option.matters =
        option.matters || step.config->find(option.key) != nullptr || (found != nullptr && !found->isUsual) ||
        std::ranges::any_of(problems, [&](const Problem& problem) { return isAbout(problem, option.key); });
  }
  for (Form* section : sections_) section->refresh(step, problems);
  showRareOptions();
}

void SourceForm::showRareOptions() {
  auto* column = qobject_cast<QBoxLayout*>(layout());
  for (const RareOption& option : rare_) {
    option.field->setVisible(option.matters || more_->isChecked());
    // While the rest are open, it stays where the person is typing in it.
    if (option.matters && !more_->isChecked() && column->indexOf(option.field) > column->indexOf(more_))
      column->insertWidget(column->indexOf(more_), option.field);
  }
  more_->setVisible(!std::ranges::all_of(rare_, &RareOption::matters));
}

}  // namespace tenon::ui
