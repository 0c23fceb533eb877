// Dates as a sheet counts them, in days from an epoch, and as Tenon holds them, in ISO text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/table/schema.hpp"

namespace tenon::excel {

inline constexpr std::int64_t kDayMilliseconds = 86'400'000;

enum class Epoch : std::uint8_t { Of1900, Of1904 };

/// A date, a time or both. A serial number is not precise enough for less than a millisecond.
struct Moment {
  Detail::Form form = Detail::Form::Date;
  std::int64_t milliseconds = 0;  ///< Since 1970, or for a Time since midnight.
};

/// Milliseconds since 1970; nothing outside the years 1 to 9999.
std::optional<std::int64_t> fromSerial(double serial, Epoch epoch);
/// In the 1900 system; nothing before March 1900, where spreadsheet programs disagree.
std::optional<double> toSerial(Moment moment);

/// Rounds to the millisecond.
std::optional<Moment> parseMoment(std::string_view iso);
/// Only text that `spellMoment` would give.
std::optional<Moment> parseExactMoment(std::string_view iso);
/// A Time may be a duration: negative, or of a day or more.
std::string spellMoment(Moment moment);

}  // namespace tenon::excel
