#include "ui/inspector/spec_form.hpp"

#include "core/transforms/beam_catalogue.hpp"
#include "ui/document/graph_gestures.hpp"
#include "ui/inspector/inputs_section.hpp"
#include "ui/inspector/option_fields.hpp"
#include "ui/inspector/source_form.hpp"
#include "ui/inspector/stand_in_field.hpp"

namespace tenon::ui {

Form* makeSpecForm(const FormContext& context) {
  const Step& step = *context.document.step(context.step);
  const TransformSpec* spec = describeType(step.type);
  if (spec != nullptr && std::ranges::contains(spec->params, ParamKind::InputPath, &ParamSpec::kind))
    return new SectionedForm(context, {new StandInField(context), new SourceForm(context, *spec)});
  std::vector<Form*> sections{new StandInField(context)};
  if (spec != nullptr)
    for (const ParamSpec& param : spec->params)
      if (OptionField* field = makeOptionField(context, *spec, param)) sections.push_back(field);
  if (arityOf(step) != Arity::None)
    sections.push_back(new InputsSection(context, InputsSection::tr("Reads from")));
  return new SectionedForm(context, std::move(sections));
}

}  // namespace tenon::ui
