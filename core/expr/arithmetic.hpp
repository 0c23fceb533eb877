// Python's arithmetic on one row, in 64 bits.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include "core/expr/kernel.hpp"
#include "core/expr/numerals.hpp"

namespace tenon::expr {

inline constexpr Fault kIntOverflow{"overflow", "does not fit in a 64-bit integer",
                                    "Use float() if an approximate number will do.", "OverflowError"};
inline constexpr Fault kDoubleOverflow{"overflow", "is too large for a number",
                                       "Scale the values down first.", "OverflowError"};
constexpr Fault zeroDivision(std::string_view pythonMessage) {
  return {"division-by-zero", "divides by zero", "Test the divisor first, as in: a / b if b else None",
          "ZeroDivisionError", pythonMessage};
}
inline constexpr Fault kIntByZero = zeroDivision("division by zero");
inline constexpr Fault kDoubleByZero = zeroDivision("float division by zero");
inline constexpr Fault kIntFloorByZero = zeroDivision("integer division or modulo by zero");
inline constexpr Fault kDoubleFloorByZero = zeroDivision("float floor division by zero");
inline constexpr Fault kIntModuloZero = zeroDivision("integer modulo by zero");
inline constexpr Fault kDoubleModuloZero = zeroDivision("float modulo");
inline constexpr Fault kZeroToNegative = zeroDivision("0.0 cannot be raised to a negative power");
inline constexpr Fault kNegativeExponent{"negative-exponent", "is an integer, but has a negative exponent",
                                         "Put float() around the base."};
inline constexpr Fault kComplexPower{"complex-result", "is a complex number",
                                     "Put abs() around the base, or test its sign first."};
inline constexpr Fault kNotFinite{"invalid-number", "has no integer value", "Filter out such rows first.",
                                  "ValueError", "cannot convert float NaN to integer"};

inline constexpr double kIntLimit = 0x1p63;

inline Int sameInt(Row /*row*/, Int a) { return a; }
inline double sameDouble(Row /*row*/, double a) { return a; }

inline Int addInts(Row row, Int a, Int b) {
  return __builtin_add_overflow(a, b, &a) ? row.fail(kIntOverflow) : a;
}
inline Int subtractInts(Row row, Int a, Int b) {
  return __builtin_sub_overflow(a, b, &a) ? row.fail(kIntOverflow) : a;
}
inline Int multiplyInts(Row row, Int a, Int b) {
  return __builtin_mul_overflow(a, b, &a) ? row.fail(kIntOverflow) : a;
}
inline Int negateInt(Row row, Int a) { return subtractInts(row, 0, a); }
inline Int absInt(Row row, Int a) { return a < 0 ? negateInt(row, a) : a; }

inline double addDoubles(Row /*row*/, double a, double b) { return a + b; }
inline double subtractDoubles(Row /*row*/, double a, double b) { return a - b; }
inline double multiplyDoubles(Row /*row*/, double a, double b) { return a * b; }
inline double negateDouble(Row /*row*/, double a) { return -a; }
inline double absDouble(Row /*row*/, double a) { return std::abs(a); }
inline double divideDoubles(Row row, double a, double b) { return b == 0 ? row.fail(kDoubleByZero) : a / b; }

inline std::uint64_t magnitude(Int a) {
  return a < 0 ? 0 - static_cast<std::uint64_t>(a) : static_cast<std::uint64_t>(a);
}

/// Rounds once, even where the operands do not fit a double.
inline double divideInts(Row row, Int a, Int b) {
  if (b == 0) return row.fail(kIntByZero);
  if (a == 0 || std::bit_width(magnitude(a) | magnitude(b)) <= std::numeric_limits<double>::digits)
    return divideDoubles(row, static_cast<double>(a), static_cast<double>(b));
  const int shift = 64 + std::countl_zero(magnitude(a));
  const __uint128_t scaled = __uint128_t{magnitude(a)} << shift;
  const __uint128_t inexact = scaled % magnitude(b) != 0 ? 1 : 0;
  const double quotient = std::ldexp(static_cast<double>(scaled / magnitude(b) | inexact), -shift);
  return (a < 0) != (b < 0) ? -quotient : quotient;
}

inline Int floorDivideInts(Row row, Int a, Int b) {
  if (b == 0) return row.fail(kIntFloorByZero);
  if (b == -1) return negateInt(row, a);
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

inline Int moduloInts(Row row, Int a, Int b) {
  if (b == 0) return row.fail(kIntModuloZero);
  const Int rest = b == -1 ? 0 : a % b;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

inline double moduloDoubles(Row row, double a, double b) {
  if (b == 0) return row.fail(kDoubleModuloZero);
  const double rest = std::fmod(a, b);
  if (rest == 0) return std::copysign(0.0, b);
  return (rest < 0) != (b < 0) ? rest + b : rest;
}

/// Works from the exact remainder: `floor(a / b)` would make `1 // 0.1` ten, where Python has nine.
inline double floorDivideDoubles(Row row, double a, double b) {
  if (b == 0) return row.fail(kDoubleFloorByZero);
  const double rest = std::fmod(a, b);
  const double quotient = (a - rest) / b - (rest != 0 && (rest < 0) != (b < 0) ? 1 : 0);
  if (quotient == 0) return std::copysign(0.0, a / b);
  const double whole = std::floor(quotient);
  return quotient - whole > 0.5 ? whole + 1 : whole;
}

inline Int powerOfInts(Row row, Int base, Int exponent) {
  if (exponent < 0) return row.fail(base == 0 ? kZeroToNegative : kNegativeExponent);
  Int power = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1 && __builtin_mul_overflow(power, base, &power)) return row.fail(kIntOverflow);
    if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return row.fail(kIntOverflow);
  }
  return power;
}

inline double powerOfDoubles(Row row, double base, double exponent) {
  const double power = std::pow(base, exponent);
  if (std::isfinite(power) || !std::isfinite(base) || !std::isfinite(exponent)) return power;
  return row.fail(base == 0 ? kZeroToNegative : std::isnan(power) ? kComplexPower : kDoubleOverflow);
}

inline Int truncateDouble(Row row, double a) {
  if (a >= -kIntLimit && a < kIntLimit) return static_cast<Int>(a);
  return row.fail(std::isnan(a) ? kNotFinite : kIntOverflow);
}

inline Int roundInt(Row /*row*/, Int a, None /*digits*/) { return a; }
inline Int roundDouble(Row row, double a, None /*digits*/) { return truncateDouble(row, std::nearbyint(a)); }

inline Int roundIntTo(Row row, Int a, Int digits) {
  if (digits >= 0) return a;
  if (digits < -std::numeric_limits<std::uint64_t>::digits10) return 0;
  std::uint64_t unit = 1;
  for (; digits < 0; ++digits) unit *= 10;
  std::uint64_t units = magnitude(a) / unit;
  const std::uint64_t rest = magnitude(a) % unit;
  if (rest > unit / 2 || (rest == unit / 2 && units % 2 == 1)) ++units;
  if (units * unit > std::numeric_limits<Int>::max()) return row.fail(kIntOverflow);
  return static_cast<Int>(units * unit) * (a < 0 ? -1 : 1);
}

/// Rounds the exact decimal expansion of a finite `a` >= 0, by printing it.
inline double roundDecimal(double a, int digits) {
  std::array<char, 700> buffer;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  const auto print = [&](double value, std::chars_format format, int precision) {
    return Text(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value, format, precision).ptr);
  };
  if (digits >= 0) return readDouble(print(a, std::chars_format::fixed, digits)).value_or(a);
  const Text whole = print(std::floor(a), std::chars_format::fixed, 0);
  const int kept = static_cast<int>(whole.size()) + digits;
  if (kept > 0) return readDouble(print(a, std::chars_format::scientific, kept - 1)).value_or(a);
  const bool isHalf = whole[0] == '5' && whole.find_first_not_of('0', 1) == Text::npos && a == std::floor(a);
  if (kept < 0 || whole[0] < '5' || isHalf) return 0;
  return readDouble("1e" + std::to_string(-digits)).value_or(a);
}

inline double roundDoubleTo(Row row, double a, Int digits) {
  static constexpr std::array kScales{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
  constexpr Int kMostDigits = 324;
  if (!std::isfinite(a) || digits >= kMostDigits) return a;
  if (digits >= 0 && digits < std::ssize(kScales)) {
    // Away from a tie, the error of scaling cannot change the nearest integer.
    const double scale = kScales[static_cast<std::size_t>(digits)];
    const double nearest = std::nearbyint(a * scale);
    if (std::abs(nearest) < 1e12 && std::abs(a * scale - nearest) < 0.499) return nearest / scale;
  }
  const double rounded = roundDecimal(std::abs(a), static_cast<int>(std::max(digits, -kMostDigits)));
  return std::isinf(rounded) ? row.fail(kDoubleOverflow) : std::copysign(rounded, a);
}

}  // namespace tenon::expr
