// Questions about one short padded text, answered 16 bytes at a time with no branch on its length.
#pragma once

#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <string_view>

#include "core/table/spelling.hpp"

namespace tenon {

namespace scan {

namespace hn = hwy::HWY_NAMESPACE;
using Bytes = hn::FixedTag<std::uint8_t, 16>;
using Vector = hn::Vec<Bytes>;

inline Vector load(const char* text) {
  return hn::LoadU(Bytes(), reinterpret_cast<const std::uint8_t*>(text));
}
inline auto equal(Vector bytes, char c) {
  return hn::Eq(bytes, hn::Set(Bytes(), static_cast<std::uint8_t>(c)));
}
inline auto atMost(Vector bytes, std::uint8_t most) {
  return hn::Eq(hn::Min(bytes, hn::Set(Bytes(), most)), bytes);
}

template <class Mask>
std::uint64_t bits(Mask mask) {
  return hn::BitsFromMask(Bytes(), mask);
}

inline std::uint64_t digitBits(const char* text) {
  return bits(atMost(hn::Sub(load(text), hn::Set(Bytes(), '0')), 9));
}

/// Whether `test`, a function from a Vector to a mask, holds for any byte.
template <class Test>
bool anyByte(std::string_view text, Test test) {
  for (std::size_t at = 0;; at += 16) {
    const std::uint64_t found = bits(test(load(text.data() + at)));
    if (text.size() - at <= 16) return (found & ((1U << (text.size() - at)) - 1)) != 0;
    if (found != 0) return true;
  }
}

inline std::size_t count(std::string_view text, char c) {
  constexpr std::size_t kStretch = 16 * 255;  // As many as a byte can tally.
  std::size_t total = 0;
  for (; text.size() >= kStretch; text.remove_prefix(kStretch)) {
    Vector tally = hn::Zero(Bytes());
    for (std::size_t at = 0; at < kStretch; at += 16)
      tally = hn::Sub(tally, hn::VecFromMask(Bytes(), equal(load(&text[at]), c)));
    total += hn::ReduceSum(hn::Repartition<std::uint64_t, Bytes>(), hn::SumsOf8(tally));
  }
  return total + static_cast<std::size_t>(std::ranges::count(text, c));
}

/// The first byte for which it holds; there must be one.
template <class Test>
const char* firstByte(const char* at, Test test) {
  for (;; at += 16)
    if (const std::uint64_t found = bits(test(load(at))); found != 0) return at + std::countr_zero(found);
}

}  // namespace scan

/// The kind of the likes of `-12` and `3.50`, and kEmptyCell for all else: ask `classifyCell` then.
inline CellKind plainNumberKind(std::string_view text) {
  constexpr std::size_t kExactDigits = 15;
  const char* bytes = text.data();
  const std::size_t sign = bytes[0] == '-' ? 1 : 0;
  std::uint64_t others = ~(scan::digitBits(bytes) | sign);
  if (text.size() > kExactDigits) [[unlikely]] {
    if (text.size() >= 32) return kEmptyCell;
    others &= ~(scan::digitBits(bytes + 16) << 16U);
  }
  others |= std::uint64_t{1} << text.size();
  const auto point = static_cast<std::size_t>(std::countr_zero(others));
  const std::size_t wholeDigits = point - sign;
  if (wholeDigits - 1 >= (bytes[sign] == '0' ? 1 : kExactDigits)) {
    const bool isLongInteger = wholeDigits > kExactDigits && point == text.size() && bytes[sign] != '0';
    const CellKind kind = isLongInteger ? classifyInteger(text) : kTextCell;
    return kind == kTextCell ? kEmptyCell : kind;
  }
  if (point == text.size()) return kIntCell;
  const auto end = static_cast<std::size_t>(std::countr_zero(others & (others - 1)));
  return bytes[point] == '.' && end == text.size() && end > point + 1 ? kDoubleCell : kEmptyCell;
}

}  // namespace tenon
