// The bytes of pages. Arrow's writer would look every value up in a dictionary of its own, and cannot take
// the codes that a join already has.
#pragma once

#include "core/io/parquet/arrow_module.hpp"
#include "core/table/values.hpp"

namespace tenon::pq {

inline constexpr unsigned kWidestPacked = 18;

/// In the format's mix of runs and packed bits. `Number` is uint16_t or uint32_t.
template <class Number>
void appendPacked(std::span<const Number> numbers, int bitWidth, Buffer<char>& out);
void appendRun(std::uint32_t number, std::size_t count, int bitWidth, Buffer<char>& out);

enum class PageKind : std::uint8_t { Dictionary, PlainData, CodedData };

/// With Snappy.
Buffer<char> compressed(const Buffer<char>& body);

/// Adds a header and the compressed body to `out`, and counts them in `facts`.
void appendPage(PageKind kind, std::size_t count, std::size_t plainSize, const Buffer<char>& stored,
                Buffer<char>& out, ChunkFacts& facts);

}  // namespace tenon::pq
