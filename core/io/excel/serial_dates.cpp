#include "core/io/excel/serial_dates.hpp"

#include <chrono>
#include <cmath>

namespace tenon::excel {
namespace {

namespace chrono = std::chrono;
using Form = Detail::Form;

constexpr std::int64_t startOf(chrono::year_month_day date) {
  return chrono::sys_days(date).time_since_epoch().count() * kDayMilliseconds;
}

constexpr std::int64_t kEpochOf1900 = startOf(chrono::year(1899) / 12 / 30);
constexpr std::int64_t kEpochOf1904 = startOf(chrono::year(1904) / 1 / 1);
constexpr std::int64_t kMarchOf1900 = startOf(chrono::year(1900) / 3 / 1);
constexpr std::int64_t kEarliestMoment = startOf(chrono::year(1) / 1 / 1);
constexpr std::int64_t kEndOfMoments = startOf(chrono::year(10'000) / 1 / 1);

// Takes the start of `text` if it looks like `shape`, where 0 is any digit, and gives its digits as a number.
std::optional<unsigned> takeDigits(std::string_view& text, std::string_view shape) {
  if (text.size() < shape.size()) return std::nullopt;
  unsigned number = 0;
  for (std::size_t at = 0; at < shape.size(); ++at) {
    if (shape[at] == '0' ? text[at] < '0' || text[at] > '9' : text[at] != shape[at]) return std::nullopt;
    if (shape[at] == '0') number = number * 10 + static_cast<unsigned>(text[at] - '0');
  }
  text.remove_prefix(shape.size());
  return number;
}

std::optional<std::int64_t> takeClock(std::string_view& text) {
  const auto digits = takeDigits(text, "00:00:00");
  if (!digits || *digits >= 24'00'00 || *digits / 100 % 100 >= 60 || *digits % 100 >= 60) return std::nullopt;
  const std::int64_t seconds = *digits / 10'000 * 3600 + *digits / 100 % 100 * 60 + *digits % 100;
  std::int64_t microseconds = 0;
  std::int64_t unit = 100'000;
  for (auto digit = takeDigits(text, ".0"); digit; digit = takeDigits(text, "0"), unit /= 10)
    microseconds += *digit * unit;
  return seconds * 1000 + (microseconds + 500) / 1000;
}

void appendPadded(std::string& text, std::int64_t number, std::size_t width, std::string_view after) {
  const std::string digits = std::to_string(number);
  text.append(width - std::min(width, digits.size()), '0').append(digits).append(after);
}

void appendClock(std::string& text, std::int64_t milliseconds) {
  appendPadded(text, milliseconds / 3'600'000, 2, ":");
  appendPadded(text, milliseconds / 60'000 % 60, 2, ":");
  appendPadded(text, milliseconds / 1000 % 60, 2, "");
  if (milliseconds % 1000 == 0) return;
  appendPadded(text += '.', milliseconds % 1000, 3, "");
  text.erase(text.find_last_not_of('0') + 1);
}

}  // namespace

std::optional<std::int64_t> fromSerial(double serial, Epoch epoch) {
  if (!(std::abs(serial) < 1e7)) return std::nullopt;
  const double days = std::floor(serial);
  std::int64_t moment = static_cast<std::int64_t>(days) * kDayMilliseconds +
                        std::llrint((serial - days) * kDayMilliseconds) +
                        (epoch == Epoch::Of1900 ? kEpochOf1900 : kEpochOf1904);
  // Excel counts a 29 February 1900, which never was.
  if (epoch == Epoch::Of1900 && serial >= 1 && serial < 60) moment += kDayMilliseconds;
  return moment >= kEarliestMoment && moment < kEndOfMoments ? std::optional(moment) : std::nullopt;
}

std::optional<double> toSerial(Moment moment) {
  if (moment.form != Form::Time && moment.milliseconds < kMarchOf1900) return std::nullopt;
  return static_cast<double>(moment.milliseconds - (moment.form == Form::Time ? 0 : kEpochOf1900)) /
         kDayMilliseconds;
}

std::optional<Moment> parseMoment(std::string_view iso) {
  Moment moment{Form::Time};
  if (const auto digits = takeDigits(iso, "0000-00-00")) {
    const auto date = chrono::year(static_cast<int>(*digits / 10'000)) / chrono::month(*digits / 100 % 100) /
                      chrono::day(*digits % 100);
    if (!date.ok() || startOf(date) < kEarliestMoment) return std::nullopt;
    if (iso.empty()) return Moment{Form::Date, startOf(date)};
    if (!takeDigits(iso, "T")) return std::nullopt;
    moment = {iso.ends_with('Z') ? Form::Timestamp : Form::LocalTimestamp, startOf(date)};
  }
  const auto clock = takeClock(iso);
  if (!clock || !(iso.empty() || iso == "Z")) return std::nullopt;
  moment.milliseconds += *clock;
  return moment;
}

std::optional<Moment> parseExactMoment(std::string_view iso) {
  const auto moment = parseMoment(iso);
  return moment && spellMoment(*moment) == iso ? moment : std::nullopt;
}

std::string spellMoment(Moment moment) {
  std::string text;
  if (moment.form == Form::Time) {
    if (moment.milliseconds < 0) text += '-';
    appendClock(text, std::abs(moment.milliseconds));
    return text;
  }
  const chrono::year_month_day date(
      chrono::floor<chrono::days>(chrono::sys_time(chrono::milliseconds(moment.milliseconds))));
  appendPadded(text, static_cast<int>(date.year()), 4, "-");
  appendPadded(text, static_cast<unsigned>(date.month()), 2, "-");
  appendPadded(text, static_cast<unsigned>(date.day()), 2, "");
  if (moment.form != Form::Date) appendClock(text += 'T', moment.milliseconds - startOf(date));
  if (moment.form == Form::Timestamp) text += 'Z';
  return text;
}

}  // namespace tenon::excel
