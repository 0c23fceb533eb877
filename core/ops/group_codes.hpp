// Grouping by columns that a join took from small tables, as in a star. Each such column's distinct values
// are numbered once, so a row's group is arithmetic on those numbers, and only one row of each group is
// hashed.
#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "core/table/batch.hpp"

namespace tenon {

/// Thread-safe.
class GroupCodes {
 public:
  /// Each row's group, numbered as GroupNumbers would, or nothing unless all keys are such columns.
  std::optional<Buffer<RowId>> number(const Batch& keys, Selection& firstRows);

 private:
  struct Codes {
    Buffer<std::uint16_t> ofRow;  ///< Shifted by one, so that kNoRow wraps round to a code of its own.
    std::size_t count = 0;
  };

  const Codes& codesOf(const SharedValues& dictionary);

  std::mutex mutex_;
  std::map<SharedValues, Codes> codes_;
};

}  // namespace tenon
