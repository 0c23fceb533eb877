// The values of cells that `classifyCell` has already found to be numbers. With nothing left to check, eight
// digits are read at a time, and the usual number takes no loop and no branch on its length. The text must be
// padded.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace tenon {

namespace digits {

inline std::uint64_t load(const char* text) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t word = 0;
  std::memcpy(&word, text, sizeof word);
  return word;
}

/// The value of the first one to eight digits of a word. Neighbours are combined pairwise, three times.
inline std::uint64_t value(std::uint64_t word, std::size_t count) {
  word = (word << (8 * (8 - count))) & 0x0F0F0F0F0F0F0F0FULL;
  word = ((word * (10 * 0x100 + 1)) >> 8U) & 0x00FF00FF00FF00FFULL;
  word = ((word * (100 * 0x10000 + 1)) >> 16U) & 0x0000FFFF0000FFFFULL;
  return (word * (10000 * 0x100000000ULL + 1)) >> 32U;
}

/// How many digits a word starts with. Of the bytes that a number can hold, only digits have this bit.
inline std::size_t leading(std::uint64_t word) {
  return static_cast<std::size_t>(std::countr_zero(~word & 0x1010101010101010ULL)) / 8;
}

}  // namespace digits

inline std::int64_t parseCheckedInt(std::string_view text) {
  const std::uint64_t sign = text[0] == '-' ? 1 : 0;
  text.remove_prefix(sign);
  const std::size_t lead = (text.size() - 1) % 8 + 1;
  std::uint64_t value = digits::value(digits::load(text.data()), lead);
  for (std::size_t at = lead; at < text.size(); at += 8)
    value = value * 100'000'000 + digits::value(digits::load(&text[at]), 8);
  return static_cast<std::int64_t>((value ^ (0 - sign)) + sign);
}

/// Needs no padding.
double parseAnyDouble(std::string_view text);

/// Up to 15 digits and a power of ten are both exact as doubles, so one division rounds correctly.
inline double parseCheckedDouble(std::string_view text) {
  static constexpr std::array<std::int64_t, 9> kPowers{1,       10,        100,        1'000,      10'000,
                                                       100'000, 1'000'000, 10'000'000, 100'000'000};
  const std::size_t sign = text[0] == '-' ? 1 : 0;
  const std::uint64_t whole = digits::load(text.data() + sign);
  const std::size_t wholeCount = digits::leading(whole);
  const char* point = text.data() + sign + wholeCount;
  const std::uint64_t fraction = digits::load(point + 1);
  const std::size_t fractionCount = text.size() - sign - wholeCount - 1;
  if (wholeCount - 1 >= 7 || *point != '.' || fractionCount - 1 >= digits::leading(fraction))
    return parseAnyDouble(text);
  const auto scaled = static_cast<std::int64_t>(digits::value(whole, wholeCount) * kPowers[fractionCount] +
                                                digits::value(fraction, fractionCount));
  const double magnitude = static_cast<double>(scaled) / static_cast<double>(kPowers[fractionCount]);
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(magnitude) | (std::uint64_t{sign} << 63U));
}

}  // namespace tenon
