// Parquet stores a decimal as its value times ten to the scale: an integer, or big-endian bytes of one.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace tenon::pq {

/// Every decimal of so many digits fits these types, and comes back from them unchanged.
inline constexpr int kDigitsOfInt = 18;
inline constexpr int kDigitsOfDouble = 15;
inline constexpr int kMostDecimalDigits = 76;
inline constexpr std::size_t kMostDecimalBytes = 32;

/// For an exponent up to kDigitsOfInt.
std::int64_t powerOfTen(int exponent);

/// Whether one division of doubles gives the number, and one multiplication takes it back.
inline bool isShortDecimal(std::int64_t unscaled, int scale) {
  constexpr std::int64_t kLimit = 1'000'000'000'000'000;
  return scale <= kDigitsOfInt && unscaled > -kLimit && unscaled < kLimit;
}

/// Nothing for more than 64 bits.
std::optional<std::int64_t> smallUnscaled(std::string_view bytes);
/// With any sign. At most kMostDecimalBytes.
std::string unscaledDigits(std::string_view bytes);

/// The number, with no zeros ending a fraction.
std::string placePoint(std::string unscaled, int scale);
int significantDigits(std::string_view unscaled);

/// Fills `bytes` from a number's text. False if it is none, or would lose digits.
bool encodeDecimal(std::string_view text, int precision, int scale, std::span<char> bytes);

}  // namespace tenon::pq
