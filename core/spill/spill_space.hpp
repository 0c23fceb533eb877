// Where one plan's rows go when they do not fit, and how the memory limit is shared out while they do.
#pragma once

#include <mutex>

#include "core/base/memory_limit.hpp"
#include "core/table/batch.hpp"

namespace tenon {

/// Half of the limit is left to what is held whole. A quarter is for the one partition that is being worked
/// on, and a quarter for the blocks that are being filled. Nothing here depends on the number of threads.
class SpillSpace {
 public:
  explicit SpillSpace(const MemoryLimit& limit) : limit_(limit.resolved()) {}

  std::uint64_t limitBytes() const { return limit_.bytes; }
  std::uint64_t partitionBytes() const { return limit_.bytes / 4; }
  std::size_t blockBytes() const;
  /// For rows of unknown size.
  std::size_t mostPartitions() const;
  /// For rows that would take this much memory.
  std::size_t partitionsFor(std::uint64_t heldBytes) const;

  const std::filesystem::path& folder() const { return limit_.spillFolder; }

  /// A spilled row keeps its line as the number of its chunk's origin and its row there. Thread-safe.
  std::uint32_t numberOrigin(std::shared_ptr<const RowOrigin> origin);
  Location locate(std::uint32_t origin, RowId row) const;

 private:
  MemoryLimit limit_;
  mutable std::mutex mutex_;
  std::vector<std::shared_ptr<const RowOrigin>> origins_;
};

using SharedSpace = std::shared_ptr<SpillSpace>;

}  // namespace tenon
