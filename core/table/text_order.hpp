// Some texts stand for times or numbers, and are then put in the order of those.
#pragma once

#include <algorithm>
#include <string_view>
#include <utility>

#include "core/table/beam_objects.hpp"

namespace tenon {

enum class TextOrder : std::uint8_t {
  Bytes,
  Times,    ///< As ISO text in UTC, whose `Z` would sort after a further digit of the fraction.
  Numbers,  ///< As digits, with no leading zeros.
};

inline TextOrder orderOfTexts(const Field& value) {
  using enum Detail::Form;
  if (value.type != Type::Text) return TextOrder::Bytes;
  if (value.detail.form == Timestamp || isBeamTime(value)) return TextOrder::Times;
  return value.detail.form == Decimal || value.detail.form == Unsigned ? TextOrder::Numbers
                                                                       : TextOrder::Bytes;
}

inline bool isLessInDigits(std::string_view a, std::string_view b) {
  const auto wholeSize = [](std::string_view digits) { return std::min(digits.find('.'), digits.size()); };
  const auto magnitude = [&](std::string_view digits) { return std::pair(wholeSize(digits), digits); };
  if (a.starts_with('-') != b.starts_with('-')) return a.starts_with('-');
  return a.starts_with('-') ? magnitude(b) < magnitude(a) : magnitude(a) < magnitude(b);
}

template <class T>
bool isLess(T a, T b, [[maybe_unused]] TextOrder order) {
  if constexpr (std::is_same_v<T, std::string_view>) {
    const auto bare = [](T time) { return time.substr(0, time.size() - (time.ends_with('Z') ? 1 : 0)); };
    if (order == TextOrder::Times) return bare(a) < bare(b);
    if (order == TextOrder::Numbers) return isLessInDigits(a, b);
  }
  return a < b;
}

}  // namespace tenon
