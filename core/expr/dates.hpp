// Python's `date`, `datetime` and `timedelta` on one row: making them, their parts, and arithmetic.
#pragma once

#include <array>
#include <cmath>

#include "core/base/calendar.hpp"
#include "core/expr/arithmetic.hpp"

namespace tenon::expr {

constexpr Fault badDate(std::string_view pythonMessage) {
  return {"invalid-date", "is no day or time of the calendar", "Filter out such rows first.", "ValueError",
          pythonMessage};
}
inline constexpr Fault kBadYear = badDate("year is out of range");
inline constexpr Fault kBadMonth = badDate("month must be in 1..12");
inline constexpr Fault kBadDay = badDate("day is out of range for month");
inline constexpr Fault kBadHour = badDate("hour must be in 0..23");
inline constexpr Fault kBadMinute = badDate("minute must be in 0..59");
inline constexpr Fault kBadSecond = badDate("second must be in 0..59");
inline constexpr Fault kBadMicrosecond = badDate("microsecond must be in 0..999999");
inline constexpr Fault kDateOverflow{"overflow", "is outside the years 1 to 9999",
                                     "Filter out such rows first.", "OverflowError",
                                     "date value out of range"};
inline constexpr Fault kDurationOverflow{"overflow", "is longer than 292,000 years", "Check the unit.",
                                         "OverflowError"};

constexpr Fault mixedZones(std::string_view pythonMessage) {
  return {"mixed-time-zones", "has one time with a time zone and one without",
          "Give both a zone, or neither.", "TypeError", pythonMessage};
}
inline constexpr Fault kZonesCompared = mixedZones("can't compare offset-naive and offset-aware datetimes");
inline constexpr Fault kZonesSubtracted =
    mixedZones("can't subtract offset-naive and offset-aware datetimes");

inline constexpr Int kSecond = 1'000'000;
inline constexpr Int kMinute = 60 * kSecond;
inline constexpr Int kHour = 60 * kMinute;
inline constexpr Int kDay = 24 * kHour;

inline Int wholeDays(Int microseconds) { return divideDown(microseconds, kDay).first; }
inline Int restOfDay(Int microseconds) { return divideDown(microseconds, kDay).second; }
inline Int daysOf(Date date) { return std::to_underlying(date); }
inline Int daysOf(Moment moment) { return wholeDays(moment.clock); }
inline Moment midnightOf(Date date) { return {daysOf(date) * kDay, Moment::kNaive}; }
inline Int instantOf(Moment moment) { return moment.clock - (moment.isAware() ? moment.offset : 0); }

/// Monday is 0.
inline Int weekdayOf(Int days) { return ((days + 3) % 7 + 7) % 7; }

inline Date makeDate(Row row, Int year, Int month, Int day) {
  if (!std::in_range<int>(year)) return row.fail(kDateOverflow);
  if (year < 1 || year > 9999) return row.fail(kBadYear);
  if (month < 1 || month > 12) return row.fail(kBadMonth);
  const CalendarDay date{year, month, day};
  return date.exists() ? Date{date.daysSince1970()} : row.fail(kBadDay);
}

inline Moment makeMoment(Row row, Int year, Int month, Int day, Int hour, Int minute, Int second,
                         Int microsecond) {
  const Date date = makeDate(row, year, month, day);
  if (hour < 0 || hour > 23) return row.fail(kBadHour);
  if (minute < 0 || minute > 59) return row.fail(kBadMinute);
  if (second < 0 || second > 59) return row.fail(kBadSecond);
  if (microsecond < 0 || microsecond >= kSecond) return row.fail(kBadMicrosecond);
  return {daysOf(date) * kDay + hour * kHour + minute * kMinute + second * kSecond + microsecond,
          Moment::kNaive};
}

/// Adds up the fractions of a microsecond in Python's order, and rounds once.
inline Duration makeDuration(Row row, double days, double seconds, double microseconds, double milliseconds,
                             double minutes, double hours, double weeks) {
  const auto parts = std::to_array<std::pair<double, Int>>({{microseconds, 1},
                                                            {milliseconds, 1000},
                                                            {seconds, kSecond},
                                                            {minutes, kMinute},
                                                            {hours, kHour},
                                                            {days, kDay},
                                                            {weeks, 7 * kDay}});
  __int128_t total = 0;
  double leftover = 0;
  for (const auto& [count, unit] : parts) {
    if (count == 0) continue;
    if (std::isnan(count)) return row.fail(kNotFinite);
    if (std::abs(count) >= static_cast<double>(kLargestExactInt)) return row.fail(kDurationOverflow);
    const double fraction = (count - std::trunc(count)) * static_cast<double>(unit);
    total += __int128_t{static_cast<Int>(count)} * unit + static_cast<Int>(fraction);
    leftover += fraction - std::trunc(fraction);
  }
  const double odd = total % 2 != 0 ? 1 : 0;
  const bool isTie = std::abs(std::round(leftover) - leftover) == 0.5;
  total += static_cast<Int>(isTie ? 2 * std::round((leftover + odd) / 2) - odd : std::round(leftover));
  if (total != static_cast<Int>(total)) return row.fail(kDurationOverflow);
  return Duration{static_cast<Int>(total)};
}

template <class T, Int CalendarDay::* kPart>
Int calendarPart(Row /*row*/, T value) {
  return calendarDay(daysOf(value)).*kPart;
}

template <Int kUnit, Int kNextUnit>
Int clockPart(Row /*row*/, Moment moment) {
  return restOfDay(moment.clock) % kNextUnit / kUnit;
}

template <class T, Int kMonday>
Int weekday(Row /*row*/, T value) {
  return weekdayOf(daysOf(value)) + kMonday;
}

/// Stands for a part that `replace` is not given.
inline constexpr Int kSamePart = std::numeric_limits<Int>::min();
inline Int partOr(Int given, Int own) { return given == kSamePart ? own : given; }

inline Date replaceInDate(Row row, Date date, Int year, Int month, Int day) {
  const CalendarDay own = calendarDay(daysOf(date));
  return makeDate(row, partOr(year, own.year), partOr(month, own.month), partOr(day, own.day));
}

inline Moment replaceInMoment(Row row, Moment moment, Int year, Int month, Int day, Int hour, Int minute,
                              Int second, Int microsecond) {
  const CalendarDay own = calendarDay(daysOf(moment));
  const Int time = restOfDay(moment.clock);
  return {makeMoment(row, partOr(year, own.year), partOr(month, own.month), partOr(day, own.day),
                     partOr(hour, time / kHour), partOr(minute, time % kHour / kMinute),
                     partOr(second, time % kMinute / kSecond), partOr(microsecond, time % kSecond))
              .clock,
          moment.offset};
}

inline Date dateOfMoment(Row /*row*/, Moment moment) { return Date{daysOf(moment)}; }

inline Int daysOfDuration(Row /*row*/, Duration a) { return wholeDays(std::to_underlying(a)); }
inline Int secondsOfDuration(Row /*row*/, Duration a) { return restOfDay(std::to_underlying(a)) / kSecond; }
inline double totalSeconds(Row row, Duration a) { return divideInts(row, std::to_underlying(a), kSecond); }

inline Date daysLater(Row row, Date date, Int days) {
  days += daysOf(date);
  return isInCommonYears(days) ? Date{days} : row.fail(kDateOverflow);
}

template <Int kSign>
Date shiftDate(Row row, Date date, Duration by) {
  return daysLater(row, date, kSign * daysOfDuration(row, by));
}

template <Int kSign>
Moment shiftMoment(Row row, Moment moment, Duration by) {
  const __int128_t clock = moment.clock + __int128_t{kSign} * std::to_underlying(by);
  if (clock != static_cast<Int>(clock) || !isInCommonYears(wholeDays(static_cast<Int>(clock))))
    return row.fail(kDateOverflow);
  return {static_cast<Int>(clock), moment.offset};
}

inline Date addDateTo(Row row, Duration by, Date date) { return shiftDate<1>(row, date, by); }
inline Moment addMomentTo(Row row, Duration by, Moment moment) { return shiftMoment<1>(row, moment, by); }
inline Duration subtractDates(Row /*row*/, Date a, Date b) {
  return Duration{(daysOf(a) - daysOf(b)) * kDay};
}
inline Duration subtractMoments(Row row, Moment a, Moment b) {
  return a.isAware() != b.isAware() ? row.fail(kZonesSubtracted) : Duration{instantOf(a) - instantOf(b)};
}

/// An operation on integers, done on microseconds.
template <auto kFunction, class Out, class... In>
Out onMicroseconds(Row row, In... values) {
  return static_cast<Out>(kFunction(row, static_cast<Int>(values)...));
}

template <class Test>
bool compareMoments(Row row, Moment a, Moment b) {
  if (a.isAware() != b.isAware()) row.fail(kZonesCompared);
  return Test{}(instantOf(a), instantOf(b));
}

inline bool equalMoments(Row /*row*/, Moment a, Moment b) {
  return a.isAware() == b.isAware() && instantOf(a) == instantOf(b);
}

}  // namespace tenon::expr
