#pragma once

#include "ui/inspector/form.hpp"

namespace tenon::ui {

/// The form of any transform that has none of its own: its options as its spec describes them, then its
/// inputs.
Form* makeSpecForm(const FormContext& context);

}  // namespace tenon::ui
