#include "core/base/iso_time.hpp"

#include <charconv>
#include <cstdlib>

#include "core/base/character_classes.hpp"

namespace tenon {
namespace {

constexpr int kFractionDigits = 9;
constexpr int kMostYearDigits = 9;

char* spellDigits(char* out, std::uint64_t value, int width) {
  for (int at = width; at-- > 0; value /= 10) out[at] = static_cast<char>('0' + value % 10);
  return out + width;
}

char* spellUnpadded(char* out, std::int64_t value) { return std::to_chars(out, out + 19, value).ptr; }

}  // namespace

char* spellIsoDate(char* out, std::int64_t daysSince1970) {
  const auto [year, month, day] = calendarDay(daysSince1970);
  if (year < 0 || year > 9999) *out++ = year < 0 ? '-' : '+';
  out = std::abs(year) > 9999 ? spellUnpadded(out, std::abs(year)) : spellDigits(out, std::abs(year), 4);
  *out++ = '-';
  out = spellDigits(out, month, 2);
  *out++ = '-';
  return spellDigits(out, day, 2);
}

char* spellIsoTime(char* out, std::int64_t seconds, std::int64_t nanoseconds) {
  const std::int64_t hours = seconds / 3600;
  out = hours > 99 ? spellUnpadded(out, hours) : spellDigits(out, hours, 2);
  *out++ = ':';
  out = spellDigits(out, seconds / 60 % 60, 2);
  *out++ = ':';
  out = spellDigits(out, seconds % 60, 2);
  if (nanoseconds == 0) return out;
  *out++ = '.';
  out = spellDigits(out, nanoseconds, kFractionDigits);
  while (out[-1] == '0') --out;
  return out;
}

char* spellIsoDateTime(char* out, std::int64_t daysSince1970, std::int64_t nanoseconds) {
  const auto [moreDays, time] = divideDown(nanoseconds, kNanosecondsPerDay);
  out = spellIsoDate(out, daysSince1970 + moreDays);
  *out++ = 'T';
  return spellIsoTime(out, time / kNanosecondsPerSecond, time % kNanosecondsPerSecond);
}

bool IsoReader::accept(char c) {
  if (!rest_.starts_with(c)) return false;
  rest_.remove_prefix(1);
  return true;
}

std::int64_t IsoReader::daysSince1970() {
  const bool isBeforeZero = !isLenient_ && accept('-');
  const bool hasSign = isBeforeZero || (!isLenient_ && accept('+'));
  CalendarDay date{number(4, hasSign ? kMostYearDigits : 4) * (isBeforeZero ? -1 : 1)};
  if (!isLenient_ || !isAtEnd()) {
    const bool hasDashes = accept('-');
    date.month = twoDigits(12);
    isValid_ &= hasDashes || isLenient_;
    if (!isLenient_ || !hasDashes || !isAtEnd()) {
      isValid_ &= accept('-') == hasDashes;
      date.day = twoDigits(31);
    }
  }
  isValid_ &= date.exists();
  return isValid_ ? date.daysSince1970() : 0;
}

std::int64_t IsoReader::nanosecondsOfDay() {
  std::int64_t seconds = twoDigits(24) * 3600;
  std::int64_t nanoseconds = 0;
  const bool hasColons = accept(':');
  if (hasColons || (isLenient_ && isAtDigit())) {
    seconds += twoDigits(59) * 60;
    if (hasColons ? accept(':') : isAtDigit()) {
      seconds += twoDigits(59);
      if (accept('.') || (isLenient_ && accept(','))) nanoseconds = fraction();
    }
  }
  nanoseconds += seconds * kNanosecondsPerSecond;
  isValid_ &= nanoseconds <= kNanosecondsPerDay;
  return nanoseconds;
}

std::int64_t IsoReader::offsetSeconds() {
  if (isAtEnd() || accept('Z') || (isLenient_ && accept('z'))) return 0;
  const bool isBehind = accept('-');
  isValid_ &= isBehind || accept('+');
  std::int64_t minutes = twoDigits(23) * 60;
  if (accept(':') || (isLenient_ && !isAtEnd())) minutes += twoDigits(59);
  return minutes * (isBehind ? -60 : 60);
}

bool IsoReader::isAtDigit() const { return !isAtEnd() && isAsciiDigit(rest_[0]); }

std::int64_t IsoReader::number(std::size_t fewestDigits, std::size_t mostDigits) {
  std::int64_t value = 0;
  std::size_t count = 0;
  for (; count < mostDigits && isAtDigit(); ++count, rest_.remove_prefix(1))
    value = value * 10 + (rest_[0] - '0');
  isValid_ &= count >= fewestDigits;
  return value;
}

std::int64_t IsoReader::twoDigits(int greatest) {
  const std::int64_t value = number(2, 2);
  isValid_ &= value <= greatest;
  return value;
}

std::int64_t IsoReader::fraction() {
  isValid_ &= isAtDigit();
  std::int64_t nanoseconds = 0;
  for (std::int64_t unit = kNanosecondsPerSecond / 10; isAtDigit() && (unit > 0 || isLenient_); unit /= 10)
    nanoseconds += number(1, 1) * unit;
  return nanoseconds;
}

}  // namespace tenon
