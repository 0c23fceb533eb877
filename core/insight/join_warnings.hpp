// Warnings of joins that run but probably do not do what was meant. The editor gets them from exact counts,
// and a run from what its joins noticed on the way.
#pragma once

#include "core/run/runner.hpp"

namespace tenon {

/// For every Join that can run, with broken expectations too.
Diagnostics reviewJoins(Runner& runner);

/// Reads no data again, unless it has a repeated sum to report.
Diagnostics warningsAfterRun(Runner& runner, std::span<const JoinMatches> seen, const RunFigures& figures);

}  // namespace tenon
