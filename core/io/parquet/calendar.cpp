#include "core/io/parquet/calendar.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <utility>

#include "core/io/parquet/decimals.hpp"

namespace tenon::pq {
namespace {

namespace chrono = std::chrono;

// The calendar repeats every 400 years, which carries std::chrono past its year 32767.
constexpr std::int64_t kYearsPerEra = 400;
constexpr std::int64_t kDaysPerEra = 146'097;
constexpr std::int64_t kSecondsPerDay = 86'400;
constexpr std::int64_t kNanosecondsPerSecond = 1'000'000'000;
constexpr int kNanosecondDigits = 9;

// The quotient rounds down, so the remainder is never negative.
std::pair<std::int64_t, std::int64_t> divideDown(std::int64_t value, std::int64_t divisor) {
  const std::int64_t rest = value % divisor;
  return {value / divisor - (rest < 0 ? 1 : 0), rest < 0 ? rest + divisor : rest};
}

char* spellPadded(char* out, std::uint64_t value, int width) {
  for (int at = width; at-- > 0; value /= 10) out[at] = static_cast<char>('0' + value % 10);
  return out + width;
}

char* spellDate(char* out, std::int64_t days) {
  const auto [era, day] = divideDown(days, kDaysPerEra);
  const chrono::year_month_day date{chrono::sys_days(chrono::days(day))};
  const std::int64_t year = static_cast<int>(date.year()) + era * kYearsPerEra;
  if (year < 0 || year > 9999) *out++ = year < 0 ? '-' : '+';
  out = std::abs(year) > 9999 ? std::to_chars(out, out + 12, std::abs(year)).ptr
                              : spellPadded(out, std::abs(year), 4);
  *out++ = '-';
  out = spellPadded(out, static_cast<unsigned>(date.month()), 2);
  *out++ = '-';
  return spellPadded(out, static_cast<unsigned>(date.day()), 2);
}

char* spellTime(char* out, std::int64_t nanoseconds) {
  const auto [seconds, fraction] = divideDown(nanoseconds, kNanosecondsPerSecond);
  out = spellPadded(out, seconds / 3600, 2);
  *out++ = ':';
  out = spellPadded(out, seconds / 60 % 60, 2);
  *out++ = ':';
  out = spellPadded(out, seconds % 60, 2);
  if (fraction == 0) return out;
  *out++ = '.';
  out = spellPadded(out, fraction, kNanosecondDigits);
  while (out[-1] == '0') --out;
  return out;
}

class MomentParser {
 public:
  explicit MomentParser(std::string_view text) : rest_(text) {}

  bool isDone() const { return isValid_ && rest_.empty(); }

  bool accept(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::int64_t days() {
    const bool isBeforeZero = accept('-');
    const std::int64_t magnitude = number(4, isBeforeZero || accept('+') ? 9 : 4);
    const auto [era, year] = divideDown(isBeforeZero ? -magnitude : magnitude, kYearsPerEra);
    const int month = pairAfter('-', 12);
    const chrono::year_month_day date = chrono::year(static_cast<int>(year)) / month / pairAfter('-', 31);
    isValid_ &= date.ok();
    return isValid_ ? chrono::sys_days(date).time_since_epoch().count() + era * kDaysPerEra : 0;
  }

  std::int64_t nanoseconds() {
    std::int64_t seconds = hoursAndMinutes();
    if (rest_.starts_with(':')) seconds += pairAfter(':', 59);
    std::int64_t fraction = 0;
    if (accept('.')) {
      const std::size_t before = rest_.size();
      fraction = number(1, kNanosecondDigits);
      fraction *= powerOfTen(kNanosecondDigits - static_cast<int>(before - rest_.size()));
    }
    const std::int64_t total = seconds * kNanosecondsPerSecond + fraction;
    isValid_ &= total <= kSecondsPerDay * kNanosecondsPerSecond;
    return total;
  }

  std::int64_t offsetSeconds() {
    if (accept('+')) return hoursAndMinutes();
    if (accept('-')) return -hoursAndMinutes();
    accept('Z');
    return 0;
  }

 private:
  std::int64_t number(std::size_t fewest, std::size_t most) {
    std::int64_t value = 0;
    std::size_t count = 0;
    for (; count < std::min(most, rest_.size()) && rest_[count] >= '0' && rest_[count] <= '9'; ++count)
      value = value * 10 + (rest_[count] - '0');
    rest_.remove_prefix(count);
    isValid_ &= count >= fewest;
    return value;
  }

  int pairAfter(char separator, int greatest) {
    isValid_ &= accept(separator);
    const std::int64_t value = number(2, 2);
    isValid_ &= value <= greatest;
    return static_cast<int>(value);
  }

  std::int64_t hoursAndMinutes() {
    const std::int64_t hours = number(2, 2);
    return hours * 3600 + (rest_.starts_with(':') ? pairAfter(':', 59) * 60 : 0);
  }

  std::string_view rest_;
  bool isValid_ = true;
};

}  // namespace

char* spellLocalTimestamp(char* out, std::int64_t days, std::int64_t nanoseconds) {
  const auto [moreDays, time] = divideDown(nanoseconds, kSecondsPerDay * kNanosecondsPerSecond);
  out = spellDate(out, days + moreDays);
  *out++ = 'T';
  return spellTime(out, time);
}

char* spellMoment(char* out, std::int64_t count, const Storage& storage) {
  if (storage.logical == Logical::Date) return spellDate(out, count);
  const std::int64_t nanosecondsPerUnit = powerOfTen(kNanosecondDigits - storage.scale);
  const auto [days, time] = divideDown(count, kSecondsPerDay * powerOfTen(storage.scale));
  if (storage.logical == Logical::Time)
    return spellTime(out, (days == 1 && time == 0 ? count : time) * nanosecondsPerUnit);  // 24:00 stays.
  out = spellLocalTimestamp(out, days, time * nanosecondsPerUnit);
  if (storage.logical == Logical::Timestamp) *out++ = 'Z';
  return out;
}

std::optional<std::int64_t> parseMoment(std::string_view text, const Storage& storage) {
  MomentParser parser(text);
  const bool isTime = storage.logical == Logical::Time;
  __int128_t count = isTime ? 0 : parser.days();
  if (storage.logical != Logical::Date) {
    count *= kSecondsPerDay * kNanosecondsPerSecond;
    if (isTime || parser.accept('T') || parser.accept(' ')) count += parser.nanoseconds();
    if (storage.logical == Logical::Timestamp) count -= parser.offsetSeconds() * kNanosecondsPerSecond;
    const std::int64_t nanosecondsPerUnit = powerOfTen(kNanosecondDigits - storage.scale);
    if (count % nanosecondsPerUnit != 0) return std::nullopt;
    count /= nanosecondsPerUnit;
  }
  const std::int64_t stored = storage.physical == Physical::Int32 ? static_cast<std::int32_t>(count)
                                                                  : static_cast<std::int64_t>(count);
  return parser.isDone() && stored == count ? std::optional(stored) : std::nullopt;
}

}  // namespace tenon::pq
