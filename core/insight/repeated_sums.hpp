#pragma once

#include <set>

#include "core/run/runner.hpp"

namespace tenon {

/// Each is a Join, and an input of which some row is in its result more than once.
using RepeatedInputs = std::set<std::pair<StepId, std::size_t>>;

/// A warning for each sum or mean of values that were repeated so, with the figure before and after the Join.
Diagnostics repeatedSums(Runner& runner, const RepeatedInputs& repeated);

}  // namespace tenon
