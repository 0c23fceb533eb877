// How the keys of two weighted tables meet, under the same rules of equality as the join itself.
#pragma once

#include "core/exec/workers.hpp"
#include "core/insight/key_frequencies.hpp"

namespace tenon {

class KeyMatch {
 public:
  struct Side {
    Buffer<RowId> groups;          ///< By row; kNoRow for a null key.
    Buffer<std::uint64_t> totals;  ///< By group.
    Buffer<RowId> firstRows;       ///< By group; kNoRow if this side lacks it.
    std::uint64_t nullKeys = 0;
  };

  /// Column i of the one is compared with column i of the other.
  KeyMatch(WeightedRows joinedKeys, WeightedRows addedKeys, const Workers& workers);

  const Side& joined() const { return joined_; }
  const Side& added() const { return added_; }
  const WeightedRows& joinedKeys() const { return joinedKeys_; }
  const WeightedRows& addedKeys() const { return addedKeys_; }

  /// How many rows of the other side this row matches.
  std::uint64_t matchesOfJoined(std::size_t row) const { return matches(joined_, row, added_); }
  std::uint64_t matchesOfAdded(std::size_t row) const { return matches(added_, row, joined_); }

  /// The same with the sides exchanged.
  KeyMatch mirrored() &&;

  /// As an inner join, and with no `input`.
  StageInsight measure() const;

 private:
  static std::uint64_t matches(const Side& side, std::size_t row, const Side& other) {
    return side.groups[row] == kNoRow ? 0 : other.totals[side.groups[row]];
  }

  WeightedRows joinedKeys_;
  WeightedRows addedKeys_;
  Side joined_;
  Side added_;
};

/// Adds the measure of keys that `total` has none of.
void addPartition(StageInsight& total, const StageInsight& part);

}  // namespace tenon
