#pragma once

#include <optional>
#include <string>

#include "core/insight/join_part.hpp"

namespace tenon {

/// A way to look at a step's rows that leaves the pipeline alone.
struct RowView {
  /// A Python condition, such as `qty > 5`; anything else is text to find in any cell, in either letter case.
  std::string filter;
  std::optional<std::size_t> sortField;  ///< Ties keep their order, and nulls come last either way.
  bool descending = false;
  std::optional<JoinPart> part;  ///< For a Join: those rows, with their own fields, instead of its result.

  bool operator==(const RowView&) const = default;
};

}  // namespace tenon
