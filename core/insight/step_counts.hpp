#pragma once

#include "core/insight/row_counts.hpp"
#include "core/run/runner.hpp"

namespace tenon {

/// Counts only the steps whose rows may have changed since they were last counted.
RowCounts countSteps(Runner& runner);

}  // namespace tenon
