// Sketches rank every pair of columns, and the few best are then measured exactly.
#pragma once

#include "core/insight/join_insight.hpp"
#include "core/run/runner.hpp"

namespace tenon {

/// Throws Obstructed unless the inputs can run. The Join itself need not.
KeySuggestions suggestJoinKeys(Runner& runner, StepId join);

}  // namespace tenon
