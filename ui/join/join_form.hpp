// Join is the one transform with a form of its own. Each of its sections has a file.
#pragma once

#include "ui/inspector/form.hpp"

namespace tenon::ui {

Form* makeJoinForm(const FormContext& context);

Form* makeJoinInputsSection(const FormContext& context);
Form* makeJoinKindSection(const FormContext& context);
Form* makeJoinEqualitiesSection(const FormContext& context);
Form* makeJoinFieldsSection(const FormContext& context);

}  // namespace tenon::ui
