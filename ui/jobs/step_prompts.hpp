// A step that has just been added is not wrong, only unfinished. The checker speaks of YAML keys; a form asks
// for what it still needs.
#pragma once

#include "ui/jobs/problem.hpp"

namespace tenon::ui {

/// Rewords each problem that only says that something is yet to be filled in.
Problems withPrompts(Problems problems);

bool isPrompt(const Problem& problem);

}  // namespace tenon::ui
