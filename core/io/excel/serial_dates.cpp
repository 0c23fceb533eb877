#include "core/io/excel/serial_dates.hpp"

#include <array>
#include <cmath>

#include "core/base/iso_time.hpp"

namespace tenon::excel {
namespace {

using Form = Detail::Form;

constexpr std::int64_t kNanosecondsPerMillisecond = 1'000'000;
constexpr std::int64_t kEpochOf1900 = CalendarDay{1899, 12, 30}.daysSince1970() * kDayMilliseconds;
constexpr std::int64_t kEpochOf1904 = CalendarDay{1904, 1, 1}.daysSince1970() * kDayMilliseconds;
constexpr std::int64_t kMarchOf1900 = CalendarDay{1900, 3, 1}.daysSince1970() * kDayMilliseconds;

}  // namespace

std::optional<std::int64_t> fromSerial(double serial, Epoch epoch) {
  if (!(std::abs(serial) < 1e7)) return std::nullopt;
  const double days = std::floor(serial);
  std::int64_t moment = static_cast<std::int64_t>(days) * kDayMilliseconds +
                        std::llrint((serial - days) * kDayMilliseconds) +
                        (epoch == Epoch::Of1900 ? kEpochOf1900 : kEpochOf1904);
  // Excel counts a 29 February 1900, which never was.
  if (epoch == Epoch::Of1900 && serial >= 1 && serial < 60) moment += kDayMilliseconds;
  return isInCommonYears(divideDown(moment, kDayMilliseconds).first) ? std::optional(moment) : std::nullopt;
}

std::optional<double> toSerial(Moment moment) {
  if (moment.form != Form::Time && moment.milliseconds < kMarchOf1900) return std::nullopt;
  return static_cast<double>(moment.milliseconds - (moment.form == Form::Time ? 0 : kEpochOf1900)) /
         kDayMilliseconds;
}

std::optional<Moment> parseMoment(std::string_view iso) {
  constexpr std::string_view kShortest = "00:00:00";
  if (iso.size() < kShortest.size() || (iso[2] != ':' && iso[4] != '-')) return std::nullopt;
  IsoReader reader(iso, IsoReader::Forms::Lenient);
  Moment moment{Form::Time};
  if (iso[2] != ':') {
    const std::int64_t days = reader.daysSince1970();
    if (!isInCommonYears(days)) return std::nullopt;
    if (reader.isDone()) return Moment{Form::Date, days * kDayMilliseconds};
    if (!reader.accept('T')) return std::nullopt;
    moment = {iso.ends_with('Z') ? Form::Timestamp : Form::LocalTimestamp, days * kDayMilliseconds};
  }
  const std::int64_t time = reader.nanosecondsOfDay();
  reader.accept('Z');
  moment.milliseconds += (time + kNanosecondsPerMillisecond / 2) / kNanosecondsPerMillisecond;
  return reader.isDone() && time < kNanosecondsPerDay ? std::optional(moment) : std::nullopt;
}

std::optional<Moment> parseExactMoment(std::string_view iso) {
  const auto moment = parseMoment(iso);
  return moment && spellMoment(*moment) == iso ? moment : std::nullopt;
}

std::string spellMoment(Moment moment) {
  std::array<char, kLongestMoment> text{};
  char* end = text.data();
  if (moment.form == Form::Time) {
    if (moment.milliseconds < 0) *end++ = '-';
    const std::int64_t length = std::abs(moment.milliseconds);
    return {text.data(), spellIsoTime(end, length / 1000, length % 1000 * kNanosecondsPerMillisecond)};
  }
  const auto [days, time] = divideDown(moment.milliseconds, kDayMilliseconds);
  end = moment.form == Form::Date ? spellIsoDate(end, days)
                                  : spellIsoDateTime(end, days, time * kNanosecondsPerMillisecond);
  if (moment.form == Form::Timestamp) *end++ = 'Z';
  return {text.data(), end};
}

}  // namespace tenon::excel
