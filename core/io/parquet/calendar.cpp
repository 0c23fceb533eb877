#include "core/io/parquet/calendar.hpp"

#include "core/io/parquet/decimals.hpp"

namespace tenon::pq {
namespace {

std::int64_t nanosecondsPerUnit(const Storage& storage) {
  constexpr int kNanosecondDigits = 9;
  return powerOfTen(kNanosecondDigits - storage.scale);
}

}  // namespace

char* spellMoment(char* out, std::int64_t count, const Storage& storage) {
  if (storage.logical == Logical::Date) return spellIsoDate(out, count);
  const auto [days, units] = divideDown(count, kSecondsPerDay * powerOfTen(storage.scale));
  const std::int64_t time = units * nanosecondsPerUnit(storage);
  if (storage.logical == Logical::Time) {
    const bool isEndOfDay = days == 1 && time == 0;
    return spellIsoTime(out, isEndOfDay ? kSecondsPerDay : time / kNanosecondsPerSecond,
                        time % kNanosecondsPerSecond);
  }
  out = spellIsoDateTime(out, days, time);
  if (storage.logical == Logical::Timestamp) *out++ = 'Z';
  return out;
}

std::optional<std::int64_t> parseMoment(std::string_view text, const Storage& storage) {
  IsoReader reader(text, IsoReader::Forms::Exact);
  const bool isTime = storage.logical == Logical::Time;
  __int128_t count = isTime ? 0 : reader.daysSince1970();
  if (storage.logical != Logical::Date) {
    count *= kNanosecondsPerDay;
    if (isTime || reader.accept('T') || reader.accept(' ')) count += reader.nanosecondsOfDay();
    if (storage.logical == Logical::Timestamp) count -= reader.offsetSeconds() * kNanosecondsPerSecond;
    if (count % nanosecondsPerUnit(storage) != 0) return std::nullopt;
    count /= nanosecondsPerUnit(storage);
  }
  const std::int64_t stored = storage.physical == Physical::Int32 ? static_cast<std::int32_t>(count)
                                                                  : static_cast<std::int64_t>(count);
  return reader.isDone() && stored == count ? std::optional(stored) : std::nullopt;
}

}  // namespace tenon::pq
