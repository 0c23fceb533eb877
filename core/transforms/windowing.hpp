// Which windows a step's rows are in: those of its inputs, unless it is a WindowInto or has `windowing`, or
// its rows enter a composite that has.
#pragma once

#include "core/transforms/binding.hpp"

namespace tenon {

TransformSpec windowIntoSpec();

/// For before the step's own `bind`, once its inputs are connected. Fills BoundStep::windows.
void bindWindows(Binding& binding, const BoundPipeline& pipeline);

/// Whether any step sets or reads timestamps or windows.
bool usesTime(const BoundPipeline& pipeline);

}  // namespace tenon
