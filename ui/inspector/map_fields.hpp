// Options that are small maps of known keys, with a control for each key.
#pragma once

#include "ui/inspector/option_fields.hpp"

namespace tenon::ui {

OptionField* makeErrorHandlingField(const FormContext& context, const ParamSpec& param);
OptionField* makeWindowingField(const FormContext& context, const ParamSpec& param);

}  // namespace tenon::ui
