#include "ui/join/join_form.hpp"

namespace tenon::ui {

Form* makeJoinForm(const FormContext& context) {
  return new SectionedForm(context, {makeJoinKindSection(context), makeJoinEqualitiesSection(context),
                                     makeJoinInputsSection(context), makeJoinFieldsSection(context)});
}

}  // namespace tenon::ui
