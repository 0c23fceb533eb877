// How a run will go about each stage of a Join, foretold from the exact counts and the width of the first
// rows.
#pragma once

#include "core/insight/join_insight.hpp"
#include "core/run/runner.hpp"

namespace tenon {

/// Sets `holdsAdded` and `isPartitioned`, for a run that reads all of the Join's fields.
void foretellStrategies(Runner& runner, StepId join, std::span<StageInsight> stages);

}  // namespace tenon
