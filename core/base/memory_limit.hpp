#pragma once

#include <cstdint>
#include <filesystem>

namespace tenon {

/// How much a run may hold of rows, and where the rest goes.
struct MemoryLimit {
  std::uint64_t bytes = 0;                 ///< 0 for half the machine's memory.
  std::filesystem::path spillFolder = {};  ///< Empty for `$TMPDIR` if that is on a disk, or else `/var/tmp`.

  /// With the defaults filled in.
  MemoryLimit resolved() const;
  bool operator==(const MemoryLimit&) const = default;
};

/// Below this, the program itself would be most of what a run takes.
inline constexpr std::uint64_t kLeastMemoryBytes = std::uint64_t{16} << 20U;

}  // namespace tenon
