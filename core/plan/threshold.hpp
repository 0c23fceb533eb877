// The `threshold` of a step's `error_handling`.
#pragma once

#include "core/transforms/bound_step.hpp"

namespace tenon {

/// Gets batches of a text that is null unless the row failed, and then of what tells its window from others.
/// After the last, it throws Failure if too many of a window's rows did.
std::shared_ptr<Sink> makeThresholdSink(ErrorHandling handling);

}  // namespace tenon
