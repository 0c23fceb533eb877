#include "core/io/parquet/decimals.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace tenon::pq {
namespace {

bool isNegative(std::string_view bytes) { return !bytes.empty() && static_cast<signed char>(bytes[0]) < 0; }

void negate(std::span<char> bytes) {
  unsigned carry = 1;
  for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte) {
    carry += static_cast<unsigned char>(~*byte);
    *byte = static_cast<char>(carry);
    carry >>= 8U;
  }
}

// The digits of an unsigned number's text times ten to the scale, with no zeros in front.
std::optional<std::string> scaledUp(std::string_view text, int scale) {
  std::int64_t shift = scale;
  if (const std::size_t e = text.find_first_of("eE"); e != std::string_view::npos) {
    std::int16_t exponent = 0;
    const char* start = text.data() + e + (text.substr(e + 1).starts_with('+') ? 2 : 1);
    if (std::from_chars(start, text.end(), exponent) != std::from_chars_result{text.end(), {}}) return {};
    shift += exponent;
    text = text.substr(0, e);
  }
  std::string digits(text);
  if (const std::size_t point = digits.find('.'); point != std::string::npos)
    shift -= static_cast<std::int64_t>(digits.erase(point, 1).size() - point);
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos) return {};
  digits.erase(0, digits.find_first_not_of('0'));
  if (digits.empty()) return digits;
  for (; shift < 0 && digits.ends_with('0'); ++shift) digits.pop_back();
  if (shift < 0) return {};
  return digits.append(shift, '0');
}

}  // namespace

std::int64_t powerOfTen(int exponent) {
  static constexpr auto kPowers = [] {
    std::array<std::int64_t, kDigitsOfInt + 1> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
    return powers;
  }();
  return kPowers[exponent];
}

std::optional<std::int64_t> smallUnscaled(std::string_view bytes) {
  std::int64_t value = isNegative(bytes) ? -1 : 0;
  for (const char byte : bytes) {
    if (__builtin_mul_overflow(value, 256, &value)) return std::nullopt;
    value |= static_cast<unsigned char>(byte);
  }
  return value;
}

std::string unscaledDigits(std::string_view bytes) {
  constexpr int kStep = 16;  // Digits for each long division, whose remainder must leave room for a byte.
  constexpr std::uint64_t kDivisor = 10'000'000'000'000'000;
  std::array<char, kMostDecimalBytes> copy{};
  const std::span magnitude(copy.data(), bytes.copy(copy.data(), copy.size()));
  if (isNegative(bytes)) negate(magnitude);

  std::string reversed;
  while (std::ranges::any_of(magnitude, [](char byte) { return byte != 0; })) {
    std::uint64_t rest = 0;
    for (char& byte : magnitude) {
      rest = rest * 256 + static_cast<unsigned char>(byte);
      byte = static_cast<char>(rest / kDivisor);
      rest %= kDivisor;
    }
    for (int digit = 0; digit < kStep; ++digit, rest /= 10) reversed += static_cast<char>('0' + rest % 10);
  }
  reversed.erase(reversed.find_last_not_of('0') + 1);
  if (isNegative(bytes)) reversed += '-';
  return reversed.empty() ? "0" : std::string(reversed.rbegin(), reversed.rend());
}

std::string placePoint(std::string unscaled, int scale) {
  const std::size_t sign = unscaled.starts_with('-') ? 1 : 0;
  const std::size_t shortest = sign + 1 + scale;
  if (unscaled.size() < shortest) unscaled.insert(sign, shortest - unscaled.size(), '0');
  unscaled.insert(unscaled.size() - scale, 1, '.');
  unscaled.erase(unscaled.find_last_not_of('0') + 1);
  if (unscaled.ends_with('.')) unscaled.pop_back();
  return unscaled;
}

int significantDigits(std::string_view unscaled) {
  return static_cast<int>(unscaled.find_last_not_of('0') + 1) - (unscaled.starts_with('-') ? 1 : 0);
}

bool encodeDecimal(std::string_view text, int precision, int scale, std::span<char> bytes) {
  const auto digits = scaledUp(text.substr(text.starts_with('-') ? 1 : 0), scale);
  if (!digits || std::ssize(*digits) > precision) return false;
  std::ranges::fill(bytes, 0);
  for (const char digit : *digits) {
    unsigned carry = digit - '0';
    for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte) {
      carry += static_cast<unsigned char>(*byte) * 10U;
      *byte = static_cast<char>(carry);
      carry >>= 8U;
    }
  }
  if (text.starts_with('-')) negate(bytes);
  return true;
}

}  // namespace tenon::pq
