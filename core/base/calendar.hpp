// The Gregorian calendar for any year, with days counted from 1970. Each format keeps its own bounds.
#pragma once

#include <chrono>
#include <cstdint>
#include <utility>

namespace tenon {

inline constexpr std::int64_t kSecondsPerDay = 86'400;
inline constexpr std::int64_t kNanosecondsPerSecond = 1'000'000'000;
inline constexpr std::int64_t kNanosecondsPerDay = kSecondsPerDay * kNanosecondsPerSecond;

// The calendar repeats every 400 years, which carries std::chrono past its year 32767.
inline constexpr std::int64_t kYearsPerEra = 400;
inline constexpr std::int64_t kDaysPerEra = 146'097;

/// The quotient rounds down, so the remainder is never negative.
constexpr std::pair<std::int64_t, std::int64_t> divideDown(std::int64_t value, std::int64_t divisor) {
  const std::int64_t rest = value % divisor;
  return {value / divisor - (rest < 0 ? 1 : 0), rest < 0 ? rest + divisor : rest};
}

struct CalendarDay {
  std::int64_t year = 1;
  std::int64_t month = 1;
  std::int64_t day = 1;

  constexpr bool exists() const { return month >= 1 && month <= 12 && day >= 1 && day <= 31 && inEra().ok(); }

  /// For a day that exists.
  constexpr std::int64_t daysSince1970() const {
    return std::chrono::sys_days(inEra()).time_since_epoch().count() + year / kYearsPerEra * kDaysPerEra;
  }

 private:
  constexpr std::chrono::year_month_day inEra() const {
    return std::chrono::year(static_cast<int>(year % kYearsPerEra)) / static_cast<int>(month) /
           static_cast<int>(day);
  }
};

constexpr CalendarDay calendarDay(std::int64_t daysSince1970) {
  const std::chrono::year_month_day date{
      std::chrono::sys_days(std::chrono::days(daysSince1970 % kDaysPerEra))};
  return {static_cast<int>(date.year()) + daysSince1970 / kDaysPerEra * kYearsPerEra,
          static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day())};
}

/// Whether it is in the years 1 to 9999, which are all that Python and spreadsheets know.
constexpr bool isInCommonYears(std::int64_t daysSince1970) {
  return daysSince1970 >= CalendarDay{1, 1, 1}.daysSince1970() &&
         daysSince1970 <= CalendarDay{9999, 12, 31}.daysSince1970();
}

}  // namespace tenon
