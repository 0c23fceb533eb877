#pragma once

#include "core/io/parquet/layout.hpp"
#include "core/table/values.hpp"

namespace tenon::pq {

/// One leaf of some whole rows. Each value, null and empty list has a place among the levels.
struct LeafRows {
  Buffer<std::int16_t> definitions;  ///< Empty if the leaf has no such levels, like the next.
  Buffer<std::int16_t> repetitions;
  std::size_t levelCount = 0;
  Values values;  ///< Without the nulls.

  /// The row that holds one of the values.
  std::size_t rowOf(std::size_t value, const Leaf& leaf) const;
};

/// Reads one leaf of one row group from start to end, giving stored values. Damage throws std::exception.
class LeafCursor {
 public:
  LeafCursor(const Leaf& leaf, std::unique_ptr<LeafReader> reader)
      : leaf_(leaf), reader_(std::move(reader)) {}

  LeafRows next(std::size_t rowCount);

 private:
  LeafRows start() const;
  std::size_t readLevels(std::size_t count, LeafRows& rows, TextArena& arena);
  void readLists(std::size_t rowCount, LeafRows& rows, TextArena& arena);

  const Leaf& leaf_;
  std::unique_ptr<LeafReader> reader_;
  /// Only the start of the next row shows where a list ends. That start waits here.
  LeafRows ahead_ = start();
};

}  // namespace tenon::pq
