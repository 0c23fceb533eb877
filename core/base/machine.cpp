#include "core/base/machine.hpp"

#include <linux/magic.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>

namespace tenon::platform {
namespace {

// A group's parents limit it too. In a container the group's own folder is the root.
void lowerToGroupLimit(const std::filesystem::path& root, std::filesystem::path group, const char* file,
                       std::uint64_t& bytes) {
  for (group = group.relative_path();; group = group.parent_path()) {
    if (std::uint64_t limit = 0; std::ifstream(root / group / file) >> limit) bytes = std::min(bytes, limit);
    if (group.empty()) return;
  }
}

}  // namespace

std::uint64_t usableMemory() {
  auto bytes = static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE));
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    constexpr std::string_view kVersion2 = "0::";
    constexpr std::string_view kVersion1 = ":memory:";
    if (line.starts_with(kVersion2))
      lowerToGroupLimit("/sys/fs/cgroup", line.substr(kVersion2.size()), "memory.max", bytes);
    else if (const std::size_t at = line.find(kVersion1); at != std::string::npos)
      lowerToGroupLimit("/sys/fs/cgroup/memory", line.substr(at + kVersion1.size()), "memory.limit_in_bytes",
                        bytes);
  }
  return bytes;
}

bool isInMemory(const std::filesystem::path& folder) {
  struct statfs status{};
  return ::statfs(folder.c_str(), &status) == 0 &&
         (status.f_type == TMPFS_MAGIC || status.f_type == RAMFS_MAGIC);
}

}  // namespace tenon::platform
