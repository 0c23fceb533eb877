#pragma once

#include <set>

#include "core/run/runner.hpp"

namespace tenon {

/// Each is a Join, and an input of which some row is in its result more than once.
using RepeatedInputs = std::set<std::pair<StepId, std::size_t>>;

/// A warning for each sum or mean of values that were repeated so. `rows` has each step's count where it is
/// known: a Combine whose input has none is passed over, and for a modest one the figures before and after
/// the Join are added.
Diagnostics repeatedSums(Runner& runner, const RepeatedInputs& repeated,
                         std::span<const std::optional<std::uint64_t>> rows);

}  // namespace tenon
