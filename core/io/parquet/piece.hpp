// What the writer keeps of a batch until the row group is complete.
#pragma once

#include "core/table/values.hpp"

namespace tenon::pq {

/// The different values in a column of a join's small table, found once for all batches.
struct SharedDictionary {
  Buffer<char> plain;
  Buffer<std::string_view> entries;
  Buffer<RowId> codeOfRow;  ///< kNoRow for null.
  bool hasNulls = false;
};

/// One leaf of one batch.
struct Piece {
  std::size_t levelCount = 0;
  std::size_t valueCount = 0;
  Buffer<std::uint16_t> definitions;  ///< May be empty if every level has a value.
  Buffer<std::uint16_t> repetitions;

  Buffer<char> plain;
  /// In place of `plain`: rows of the table of `dictionary`, or with none, integers less `least`.
  std::shared_ptr<const Selection> numbers;
  const SharedDictionary* dictionary = nullptr;
  std::int64_t least = 0;
  std::int64_t greatest = 0;

  std::size_t heldBytes() const {
    return sizeof(Piece) + plain.size() + (numbers ? valueCount * sizeof(RowId) : 0) +
           (definitions.size() + repetitions.size()) * sizeof(std::uint16_t);
  }
};

}  // namespace tenon::pq
