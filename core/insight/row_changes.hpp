#pragma once

#include "core/run/runner.hpp"

namespace tenon {

struct ChangedRows {
  Schema schema;
  std::uint64_t count = 0;
  Batch first;  ///< Up to 1,000 of them.
};

/// The rows that a Join gained and lost, as multisets over the fields with the same name and type in both.
std::pair<ChangedRows, ChangedRows> compareRows(Runner& before, StepId stepBefore, Runner& after,
                                                StepId stepAfter);

}  // namespace tenon
