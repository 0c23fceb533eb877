// Which differences the files at hand bring about.
#pragma once

#include "core/beam/export.hpp"
#include "core/run/runner.hpp"

namespace tenon::beam {

/// Marks those that the data shows, and adds what it shows to their messages. Null keys are counted in all
/// rows, and a CSV file is judged by its first rows.
void addEvidence(Runner& runner, std::span<Difference> differences);

/// Warns where a run has seen that Beam would give other rows for the document as it is.
Diagnostics warningsAfterRun(Runner& runner, std::span<const JoinMatches> seen);

}  // namespace tenon::beam
