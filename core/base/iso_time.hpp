// Dates and times in ISO 8601. Tenon holds them as text in one spelling, so that equal moments are equal
// keys.
#pragma once

#include <string_view>

#include "core/base/calendar.hpp"

namespace tenon {

inline constexpr std::size_t kLongestMoment = 48;

/// These return the end of their text. A year outside 0 to 9999 has a sign, and a fraction no zeros at its
/// end.
char* spellIsoDate(char* out, std::int64_t daysSince1970);
/// The hours may pass 24.
char* spellIsoTime(char* out, std::int64_t seconds, std::int64_t nanoseconds);
/// With no zone. `nanoseconds` may be negative, or pass a day.
char* spellIsoDateTime(char* out, std::int64_t daysSince1970, std::int64_t nanoseconds);

/// Takes the parts of a moment from the start of a text. They mean nothing unless it ends up done.
class IsoReader {
 public:
  enum class Forms : std::uint8_t {
    Exact,    ///< With dashes and colons, any year, and no digits that would be lost.
    Lenient,  ///< Also `20240131`, `2024-01`, `1030`, a decimal comma and any fraction; but years of four
              ///< digits.
  };

  IsoReader(std::string_view text, Forms forms) : rest_(text), isLenient_(forms == Forms::Lenient) {}

  bool isAtEnd() const { return rest_.empty(); }
  bool isDone() const { return isValid_ && isAtEnd(); }
  bool accept(char c);
  void skipCharacter() { rest_.remove_prefix(isAtEnd() ? 0 : 1); }

  std::int64_t daysSince1970();
  /// Up to 24:00. Minutes and seconds may be left out.
  std::int64_t nanosecondsOfDay();
  /// 0 for `Z`, or for no zone.
  std::int64_t offsetSeconds();

 private:
  bool isAtDigit() const;
  std::int64_t number(std::size_t fewestDigits, std::size_t mostDigits);
  std::int64_t twoDigits(int greatest);
  std::int64_t fraction();

  std::string_view rest_;
  bool isLenient_;
  bool isValid_ = true;
};

}  // namespace tenon
