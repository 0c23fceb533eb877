// The memory behind a Buffer.
#pragma once

#include <cstddef>

namespace tenon::platform {

/// Large blocks come on huge pages, which more than doubles the speed of a large join.
void* allocate(std::size_t bytes);
/// Keeps the first `usedBytes`. A large block moves without being copied.
void* reallocate(void* memory, std::size_t oldBytes, std::size_t newBytes, std::size_t usedBytes);
void release(void* memory, std::size_t bytes) noexcept;

}  // namespace tenon::platform
