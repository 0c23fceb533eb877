// A Combine whose groups do not fit in memory: the ordinary aggregate, on one partition at a time.
#pragma once

#include "core/ops/accumulators.hpp"
#include "core/spill/key_partitions.hpp"

namespace tenon {

/// For the batches that `makeAggregateSink` would take.
KeyPartitions partitionsForGroups(const SharedSpace& space, const Schema& keys);

/// The groups, in the order of their partitions. They are folded again for each reading.
std::shared_ptr<Source> makePartitionedCombine(KeyPartitions rows, Schema keys,
                                               std::vector<Aggregate> aggregates, SharedSpace space,
                                               std::uint64_t weight);

}  // namespace tenon
