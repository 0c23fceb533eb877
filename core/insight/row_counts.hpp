#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/diagnostic.hpp"

namespace tenon {

struct RowCounts {
  std::vector<std::optional<std::uint64_t>> rows;  ///< By StepId; nothing for a step that cannot run, or
  ///< that reads a join of over a billion rows.
  Diagnostics diagnostics;  ///< Errors that only the data shows.
};

}  // namespace tenon
