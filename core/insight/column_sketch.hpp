// A column's values by their smallest hashes. Two sketches keep the same values wherever the columns share
// them, so their overlap estimates that of the columns, which sampling rows would not; a small column's
// sketch is exact.
//
// Hashes ignore edge spaces, ASCII case and leading zeros, and whether a number is text, so that keys which
// need a repair are found too.
#pragma once

#include "core/run/runner.hpp"

namespace tenon {

struct ColumnSketch {
  struct Entry {
    std::uint64_t hash = 0;
    std::uint64_t count = 0;
  };
  Field field;
  std::vector<Entry> entries;  ///< Sorted: every value whose hash is at most `threshold`.
  std::uint64_t threshold = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t rowCount = 0;
  std::uint64_t nullCount = 0;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();  ///< These two of integers.
  std::int64_t greatest = std::numeric_limits<std::int64_t>::min();

  double distinctCount() const;
  /// Distinct values per value, from 0 to 1.
  double uniqueness() const;
  bool isUnique() const { return uniqueness() > 0.98; }
};

using Sketches = std::shared_ptr<const std::vector<ColumnSketch>>;

/// One pass over the step, or none if the cache has it.
Sketches sketchColumns(Runner& runner, StepId step);

struct SketchOverlap {
  double rowShare = 0;    ///< Of `a`'s rows, those whose value `b` has.
  double valueShare = 0;  ///< The same of its distinct values.
  std::size_t sharedValues = 0;
};

/// The overlaps between two steps' columns. A sketch of a large column holds hardly any of a small column's
/// values, so those are looked up in it, in one more pass.
class Overlaps {
 public:
  Overlaps(Runner& runner, StepId first, StepId second);

  /// Of the first step's column in the second's, and the reverse.
  std::pair<SketchOverlap, SketchOverlap> between(std::size_t first, std::size_t second) const;

 private:
  std::array<Sketches, 2> sketches_;
  std::array<Sketches, 2> lookups_;  ///< Each side's counts of the other's few values; null if not needed.
};

}  // namespace tenon
