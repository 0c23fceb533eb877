// Python's `math` on one row.
#pragma once

#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>

#include "core/expr/arithmetic.hpp"

namespace tenon::expr {

inline constexpr Fault kMathDomain{"invalid-argument", "is not defined for this value",
                                   "Test the value first, as in: math.log(x) if x > 0 else None",
                                   "ValueError", "math domain error"};
inline constexpr Fault kMathRange{"overflow", "is too large for a number", "Scale the values down first.",
                                  "OverflowError", "math range error"};

/// An infinity from a finite value is a pole, unless the function `kGrows`.
template <double (*kFunction)(double), bool kGrows = false>
double checkedMath(Row row, double a) {
  const double value = kFunction(a);
  if (std::isnan(value) && !std::isnan(a)) return row.fail(kMathDomain);
  if (std::isinf(value) && std::isfinite(a)) return row.fail(kGrows ? kMathRange : kMathDomain);
  return value;
}

template <double (*kFunction)(double)>
Int wholeNumber(Row row, double a) {
  return truncateDouble(row, kFunction(a));
}

inline double naturalLogarithm(Row row, double a, None /*base*/) { return checkedMath<std::log>(row, a); }

inline double logarithm(Row row, double a, double base) {
  if (a <= 0 || base <= 0) return row.fail(kMathDomain);
  return divideDoubles(row, std::log(a), std::log(base));
}

inline double mathPower(Row row, double base, double exponent) {
  const double power = std::pow(base, exponent);
  if (std::isfinite(power) || !std::isfinite(base) || !std::isfinite(exponent)) return power;
  return row.fail(base == 0 || std::isnan(power) ? kMathDomain : kMathRange);
}

inline double mathRemainder(Row row, double a, double b) {
  const double rest = std::fmod(a, b);
  return std::isnan(rest) && !std::isunordered(a, b) ? row.fail(kMathDomain) : rest;
}

inline double angleOf(Row /*row*/, double y, double x) { return std::atan2(y, x); }
inline double withSignOf(Row /*row*/, double a, double b) { return std::copysign(a, b); }
inline double toDegrees(Row /*row*/, double a) { return a * (180 / std::numbers::pi); }
inline double toRadians(Row /*row*/, double a) { return a * (std::numbers::pi / 180); }
inline bool isNan(Row /*row*/, double a) { return std::isnan(a); }
inline bool isInfinite(Row /*row*/, double a) { return std::isinf(a); }
inline bool isFinite(Row /*row*/, double a) { return std::isfinite(a); }

inline Int greatestDivisor(Row row, Int a, Int b) {
  const std::uint64_t divisor = std::gcd(magnitude(a), magnitude(b));
  return std::in_range<Int>(divisor) ? static_cast<Int>(divisor) : row.fail(kIntOverflow);
}

}  // namespace tenon::expr
