// Spilled rows divided by a hash of their keys, so that equal keys meet in one partition, and a partition
// that is still too large can be divided again.
#pragma once

#include "core/exec/leg_series.hpp"
#include "core/ops/join_keys.hpp"
#include "core/ops/keys.hpp"
#include "core/spill/spill_source.hpp"

namespace tenon {

/// Cheap to copy. Two of the same count and depth agree on where a key goes.
class KeyPartitions {
 public:
  struct Keys {
    std::vector<KeyColumn> columns;
    NullKeys nulls = NullKeys::MatchNothing;  ///< Keys that match nothing are spread over all partitions.
  };

  KeyPartitions(const SharedSpace& space, Keys keys, Lines lines)
      : KeyPartitions(space, std::move(keys), lines, space->mostPartitions(), 0) {}

  /// The sink to fill.
  const std::shared_ptr<SpilledRows>& rows() const { return rows_; }
  std::size_t count() const { return rows_->partitionCount(); }
  Blocks operator[](std::size_t partition) const { return Blocks::of(rows_, partition); }

  KeyPartitions split(std::size_t partition, std::size_t count, const SharedSpace& space,
                      const RunPass& run) const;

 private:
  KeyPartitions(const SharedSpace& space, Keys keys, Lines lines, std::size_t count, std::uint64_t depth);

  Keys keys_;
  Lines lines_;
  std::uint64_t depth_;
  std::shared_ptr<SpilledRows> rows_;
};

/// Rows of two sides that can match only each other.
struct PartitionPair {
  Blocks first;
  Blocks second;
};

/// The pairs that have any rows, divided until `bytesOf` each is within SpillSpace::partitionBytes. One that
/// is larger is mostly one key, which no hash divides.
std::generator<PartitionPair> fittingPairs(KeyPartitions first, KeyPartitions second,
                                           std::function<std::uint64_t(const PartitionPair&)> bytesOf,
                                           SharedSpace space, RunPass run);

/// Streams `source` into `sink` and finishes it.
void pour(std::shared_ptr<Source> source, std::shared_ptr<Sink> sink, const RunPass& run);

}  // namespace tenon
