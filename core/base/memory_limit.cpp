#include "core/base/memory_limit.hpp"

#include "core/base/files.hpp"
#include "core/base/linux_calls.hpp"

namespace tenon {

MemoryLimit MemoryLimit::resolved() const {
  static const std::uint64_t usable = platform::usableMemory();
  MemoryLimit limit = *this;
  if (bytes == 0) limit.bytes = usable / 2;
  if (spillFolder.empty())
    limit.spillFolder = platform::isInMemory(folderForCopies()) ? "/var/tmp" : folderForCopies();
  return limit;
}

}  // namespace tenon
