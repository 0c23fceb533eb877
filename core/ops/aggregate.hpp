// Groups rows and folds each group. Batches are merged in order, so groups come out in the
// order of their first rows, and sums of doubles are the same to the last bit at any thread count.
#pragma once

#include "core/exec/stream.hpp"
#include "core/ops/accumulators.hpp"

namespace tenon {

/// Told the number of groups as it grows, the final one too, from any thread. It may throw to end the pass.
using GroupWatch = std::function<void(std::size_t groupCount)>;

/// Its batches are the key columns, then one column for each aggregate; `result` gets the same shape.
std::shared_ptr<Sink> makeAggregateSink(const Schema& keys, std::vector<Aggregate> aggregates,
                                        std::shared_ptr<Batch> result, GroupWatch watch = {});

}  // namespace tenon
