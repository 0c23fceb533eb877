#include "ui/inspector/spec_form.hpp"

#include "ui/document/graph_gestures.hpp"
#include "ui/inspector/inputs_section.hpp"
#include "ui/inspector/option_fields.hpp"
#include "ui/inspector/source_form.hpp"

namespace tenon::ui {

Form* makeSpecForm(const FormContext& context) {
  const Step& step = *context.document.step(context.step);
  const TransformSpec* spec = findSpec(step.type);
  if (spec != nullptr && std::ranges::contains(spec->params, ParamKind::InputPath, &ParamSpec::kind))
    return new SourceForm(context, *spec);
  std::vector<Form*> sections;
  if (spec != nullptr)
    for (const ParamSpec& param : spec->params)
      if (OptionField* field = makeOptionField(context, *spec, param)) sections.push_back(field);
  if (arityOf(step) != Arity::None)
    sections.push_back(new InputsSection(context, InputsSection::tr("Reads from")));
  return new SectionedForm(context, std::move(sections));
}

}  // namespace tenon::ui
