#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/table/values.hpp"

namespace tenon {

/// What a run saw of one side of a join.
struct MatchCounts {
  std::uint64_t rows = 0;
  std::uint64_t unmatched = 0;  ///< This and `repeats` are known of the held side only if it was tracked.
  bool repeats = false;         ///< Whether any row matched more than once.
  /// If a key is text: those of the first held rows, or of some streamed rows that found no match.
  std::vector<SharedValues> sampledKeys = {};
  /// A key such as `NULL` that several held rows have, and this side's rows with it.
  std::string placeholder = {};
  std::uint64_t placeholderRows = 0;
  std::uint64_t nullKeys = 0;  ///< Of the held side, counted only if the streamed one has any.
};

}  // namespace tenon
