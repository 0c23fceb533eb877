#pragma once

#include "core/insight/column_profile.hpp"
#include "core/run/runner.hpp"

namespace tenon {

/// Streams the step twice, since a histogram needs the range first. Memory does not grow with the rows.
std::vector<ColumnProfile> profileColumns(Runner& runner, StepId step);

}  // namespace tenon
