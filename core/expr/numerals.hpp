// Python's rules for digits, which literals, `int` and `float` share.
#pragma once

#include <fast_float/fast_float.h>

#include <cctype>
#include <optional>
#include <string>
#include <string_view>

#include "core/expr/unicode.hpp"

namespace tenon::expr {

/// Removes the underscores of `1_000`. False if one stands anywhere but between two digits.
inline bool dropUnderscores(std::string& numeral, int base = 10) {
  const auto isDigitAt = [&](std::size_t at) {
    return base == 16 ? std::isxdigit(static_cast<unsigned char>(numeral[at])) != 0
                      : isAsciiDigit(numeral[at]);
  };
  for (std::size_t at = 0; at < numeral.size(); ++at)
    if (numeral[at] == '_' && (at == 0 || !isDigitAt(at - 1) || !isDigitAt(at + 1))) return false;
  std::erase(numeral, '_');
  return true;
}

/// Takes `inf` and `nan` too. A number out of range is infinity or zero, as in Python.
inline std::optional<double> readDouble(std::string_view numeral) {
  double value = 0;
  const auto [end, error] = fast_float::from_chars(numeral.begin(), numeral.end(), value);
  if (error == std::errc::invalid_argument || end != numeral.end() || numeral.ends_with(')'))
    return std::nullopt;
  return value;
}

}  // namespace tenon::expr
