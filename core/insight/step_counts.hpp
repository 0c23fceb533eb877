#pragma once

#include "core/insight/row_counts.hpp"
#include "core/run/runner.hpp"

namespace tenon {

/// The most rows of a join that are streamed unasked.
inline constexpr std::uint64_t kMostStreamedRows = 1'000'000'000;

/// Counts only the steps whose rows may have changed since they were last counted.
RowCounts countSteps(Runner& runner);

}  // namespace tenon
