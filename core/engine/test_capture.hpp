// "Save this preview as a test": a few rows of each source, and what the step makes of just those.
#pragma once

#include <string>

#include "core/engine/engine.hpp"
#include "core/pipeline/edits.hpp"

namespace tenon {

/// The edits that add such a test for a step's rows (for a writer, those that it gets), or for its output
/// `tag`. It looks among the first 1,000 rows of each source for the fewest that still give three rows.
Edits saveAsTest(Engine& engine, const Request& request, StepId step, const std::string& tag = {});

}  // namespace tenon
