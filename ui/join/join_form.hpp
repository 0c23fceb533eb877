// Join is the one transform with a form of its own.
#pragma once

#include "ui/inspector/form.hpp"

namespace tenon::ui {

/// A summary while the inspector is narrow, and the Join editor while it is wide.
Form* makeJoinForm(const FormContext& context);

}  // namespace tenon::ui
