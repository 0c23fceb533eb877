// From a leaf's values as they are stored to the values that Tenon holds.
#pragma once

#include "core/io/block_skipping.hpp"
#include "core/io/parquet/layout.hpp"
#include "core/table/values.hpp"

namespace tenon::pq {

/// Thrown for a value that its leaf's field cannot hold.
struct Misfit : std::exception {
  explicit Misfit(std::size_t index) : index(index) {}
  std::size_t index;
};

/// The array of a Values that a LeafReader fills. Its texts are any bytes.
Type storedType(const Storage& storage);

/// `stored` has no nulls.
Values heldValues(const Leaf& leaf, Values stored);

/// For a leaf that is a field of its own.
FieldBounds boundsOf(const Leaf& leaf, const ChunkFacts& chunk);

/// Settles a guess if the statistics prove it right.
void settleByStatistics(Leaf& leaf, std::size_t position, std::span<const GroupFacts> groups);

}  // namespace tenon::pq
