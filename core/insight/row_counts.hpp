#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "core/base/diagnostic.hpp"
#include "core/pipeline/scopes.hpp"

namespace tenon {

struct RowCounts {
  std::vector<std::optional<std::uint64_t>> rows;  ///< By StepId; nothing for a step that cannot run, or
  ///< that reads a join of over a billion rows.
  Diagnostics diagnostics;                          ///< Errors that only the data shows.
  std::map<StepId, std::uint64_t> taggedRows = {};  ///< By TaggedOutput::id, for those that can run.
};

}  // namespace tenon
