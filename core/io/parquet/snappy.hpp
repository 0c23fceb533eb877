// Snappy's format, for the pages of numbers that are most of a file. They are all short elements, for each of
// which the library makes several calls.
#pragma once

#include <string_view>

#include "core/base/buffer.hpp"

namespace tenon::pq {

/// For a body that ends in `wordCount` 64-bit integers which lie close together. Each one's upper bytes
/// repeat those of the one before, and saying just that is ten times as fast as Snappy's search for repeats.
Buffer<char> compressedCloseWords(const Buffer<char>& body, std::size_t wordCount);

/// Adds the bytes that `packed` stands for to `out`. Throws std::runtime_error if it is damaged.
void appendUnpacked(std::string_view packed, Buffer<char>& out);

/// Valid Snappy that is not compressed at all. The body is not empty.
Buffer<char> storedAsSnappy(const Buffer<char>& body);

}  // namespace tenon::pq
