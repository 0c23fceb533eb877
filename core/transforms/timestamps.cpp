#include "core/transforms/timestamps.hpp"

#include <chrono>

namespace tenon {
namespace {

class MomentReader {
 public:
  explicit MomentReader(std::string_view text) : rest_(text) {}

  std::optional<std::int64_t> read() {
    using namespace std::chrono;
    const int yearNumber = digits(4, 9999);
    const bool hasDashes = skip('-');
    const int monthNumber = rest_.empty() && !hasDashes ? 1 : digits(2, 12);
    const bool hasDay = !rest_.empty();
    isValid_ &= hasDay ? skip('-') == hasDashes : hasDashes || monthNumber == 1;
    const year_month_day date = year(yearNumber) / monthNumber / (hasDay ? digits(2, 31) : 1);
    microseconds time{};
    if (!rest_.empty()) {
      rest_.remove_prefix(1);
      time = timeOfDay();
      time -= zoneOffset();
    }
    if (!isValid_ || !rest_.empty() || !date.ok() || yearNumber == 0) return std::nullopt;
    return (sys_days(date).time_since_epoch() + time).count();
  }

 private:
  bool atDigit() const { return !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9'; }

  bool skip(char mark) {
    const bool isThere = rest_.starts_with(mark);
    if (isThere) rest_.remove_prefix(1);
    return isThere;
  }

  int digits(int count, int most) {
    int number = 0;
    for (; count > 0 && atDigit(); --count, rest_.remove_prefix(1)) number = number * 10 + (rest_[0] - '0');
    isValid_ &= count == 0 && number <= most;
    return number;
  }

  std::chrono::microseconds timeOfDay() {
    using namespace std::chrono;
    microseconds time = hours(digits(2, 24));
    const bool hasColons = skip(':');
    if (hasColons || atDigit()) time += minutes(digits(2, 59));
    if (hasColons ? skip(':') : atDigit()) {
      time += seconds(digits(2, 59));
      if (skip('.') || skip(',')) {
        isValid_ &= atDigit();
        for (int unit = 100'000; atDigit(); unit /= 10) time += microseconds(digits(1, 9) * unit);
      }
    }
    isValid_ &= time <= days(1);
    return time;
  }

  std::chrono::minutes zoneOffset() {
    if (rest_.empty() || skip('Z') || skip('z')) return {};
    const bool isBehind = skip('-');
    isValid_ &= isBehind || skip('+');
    int minutes = 60 * digits(2, 23);
    if (skip(':') || !rest_.empty()) minutes += digits(2, 59);
    return std::chrono::minutes(isBehind ? -minutes : minutes);
  }

  std::string_view rest_;
  bool isValid_ = true;
};

std::string zeroPadded(std::int64_t number, std::size_t width) {
  const std::string text = std::to_string(number);
  return std::string(width - text.size(), '0') + text;
}

}  // namespace

std::optional<std::int64_t> readTimestamp(std::string_view text) { return MomentReader(text).read(); }

std::optional<std::string> spellTimestamp(std::int64_t microseconds) {
  using namespace std::chrono;
  const sys_time moment{floor<milliseconds>(std::chrono::microseconds(microseconds))};
  if (moment < sys_days(year(1) / 1 / 1) || moment >= sys_days(year(10'000) / 1 / 1)) return std::nullopt;
  const year_month_day date(floor<days>(moment));
  const hh_mm_ss time(moment - floor<days>(moment));
  std::string text = zeroPadded(static_cast<int>(date.year()), 4) + '-' +
                     zeroPadded(static_cast<unsigned>(date.month()), 2) + '-' +
                     zeroPadded(static_cast<unsigned>(date.day()), 2) + 'T' +
                     zeroPadded(time.hours().count(), 2) + ':' + zeroPadded(time.minutes().count(), 2) + ':' +
                     zeroPadded(time.seconds().count(), 2) + '.' + zeroPadded(time.subseconds().count(), 3);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text + 'Z';
}

}  // namespace tenon
