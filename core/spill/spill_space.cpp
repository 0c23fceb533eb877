#include "core/spill/spill_space.hpp"

#include <algorithm>

namespace tenon {
namespace {

constexpr std::uint64_t kFewestPartitions = 8;
constexpr std::uint64_t kMostPartitions = 256;
constexpr std::uint64_t kLargestBlock = 128U << 10U;
// A partition of this size is joined within the processor's cache.
constexpr std::uint64_t kBestPartitionBytes = 8U << 20U;

}  // namespace

std::size_t SpillSpace::blockBytes() const {
  return std::clamp<std::uint64_t>(partitionBytes() / kMostPartitions, 1, kLargestBlock);
}

std::size_t SpillSpace::mostPartitions() const {
  constexpr std::uint64_t kSmallestBlock = 4096;
  return std::clamp(partitionBytes() / kSmallestBlock, kFewestPartitions, kMostPartitions);
}

std::size_t SpillSpace::partitionsFor(std::uint64_t heldBytes) const {
  const std::uint64_t each = std::clamp<std::uint64_t>(partitionBytes() / 2, 1, kBestPartitionBytes);
  return std::clamp<std::uint64_t>(heldBytes / each, kFewestPartitions, mostPartitions());
}

std::uint32_t SpillSpace::numberOrigin(std::shared_ptr<const RowOrigin> origin) {
  const std::scoped_lock lock(mutex_);
  if (origins_.empty() || origins_.back() != origin) origins_.push_back(std::move(origin));
  return static_cast<std::uint32_t>(origins_.size() - 1);
}

Location SpillSpace::locate(std::uint32_t origin, RowId row) const {
  const std::scoped_lock lock(mutex_);
  return origins_[origin]->locate(row);
}

}  // namespace tenon
