#include "core/base/allocation.hpp"

#include <oneapi/tbb/scalable_allocator.h>
#include <sys/mman.h>

#include <bit>
#include <cstring>
#include <new>

#include "core/base/linux_calls.hpp"

namespace tenon::platform {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20U;
// Smaller blocks, such as one batch's buffers, are recycled instead, and so stay in cache.
constexpr std::size_t kLargeBlock = 2 * kHugePage;

// The sanitizers follow only what comes from the standard allocator.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool kSanitized = true;
#else
constexpr bool kSanitized = false;
#endif

std::size_t wholeHugePages(std::size_t bytes) { return (bytes + kHugePage - 1) / kHugePage * kHugePage; }

// With few sizes, a batch gets the very blocks that the one before gave back, which are still in cache.
std::size_t inSizeClass(std::size_t bytes) {
  constexpr std::size_t kFinelyGraded = 8192;
  if (bytes <= kFinelyGraded) return bytes;
  const std::size_t step = std::bit_floor(bytes) / 2;
  return (bytes + step - 1) / step * step;
}

}  // namespace

void* allocate(std::size_t bytes) {
  if (kSanitized) return ::operator new(bytes);
  if (bytes < kLargeBlock) {
    if (void* memory = scalable_malloc(inSizeClass(bytes))) return memory;
    throw std::bad_alloc();
  }
  void* memory =
      ::mmap(nullptr, wholeHugePages(bytes), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  native::preferHugePages(memory, wholeHugePages(bytes));
  return memory;
}

void* reallocate(void* memory, std::size_t oldBytes, std::size_t newBytes, std::size_t usedBytes) {
  if (!kSanitized && oldBytes >= kLargeBlock) {
    void* moved = native::remap(memory, wholeHugePages(oldBytes), wholeHugePages(newBytes));
    if (moved == MAP_FAILED) throw std::bad_alloc();
    return moved;
  }
  void* larger = allocate(newBytes);
  std::memcpy(larger, memory, usedBytes);
  release(memory, oldBytes);
  return larger;
}

void release(void* memory, std::size_t bytes) noexcept {
  if (kSanitized)
    ::operator delete(memory);
  else if (bytes < kLargeBlock)
    scalable_free(memory);
  else
    ::munmap(memory, wholeHugePages(bytes));
}

}  // namespace tenon::platform
