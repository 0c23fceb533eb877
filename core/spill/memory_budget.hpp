// Notices that rows which are being held will not fit. Sizes are worked out from the rows, not asked of the
// allocator, and they only grow; so whether a pass overflows does not depend on the threads.
#pragma once

#include "core/exec/stream.hpp"
#include "core/ops/accumulators.hpp"
#include "core/ops/join_keys.hpp"

namespace tenon {

/// Ends a pass whose rows do not fit. Whoever catches it does the work again in partitions.
struct OverMemory : std::exception {};

/// Takes further bytes, from any thread, and throws when they are too many.
using Charge = std::function<void(std::uint64_t bytes)>;

/// Throws OverMemory once past `mostBytes` in all.
Charge chargeUpTo(std::uint64_t mostBytes);

/// What a join's index takes for each row.
inline constexpr std::uint64_t kIndexBytesPerRow = 56;

/// Roughly what these rows take in a table. Texts are sampled, so it costs next to nothing.
std::uint64_t heldBytesOf(const Batch& batch);
/// The same in a join's table with these keys.
std::uint64_t indexedBytesOf(const Batch& batch, std::span<const KeyColumn> keys);

/// Shows each batch to `watch`, on any thread, and passes it on.
std::shared_ptr<const Operator> makeWatch(std::function<void(const Batch&)> watch);

/// An aggregate that pays for its groups as they come; as `makeAggregateSink` otherwise.
Branch chargedAggregate(const Schema& keys, const std::vector<Aggregate>& aggregates,
                        std::shared_ptr<Batch> result, const Charge& charge);

}  // namespace tenon
