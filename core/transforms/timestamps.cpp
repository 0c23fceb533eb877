#include "core/transforms/timestamps.hpp"

#include <array>

#include "core/base/iso_time.hpp"

namespace tenon {
namespace {

constexpr std::int64_t kMicrosecondsPerDay = kNanosecondsPerDay / 1000;

}  // namespace

std::optional<std::int64_t> readTimestamp(std::string_view text) {
  IsoReader reader(text, IsoReader::Forms::Lenient);
  const std::int64_t days = reader.daysSince1970();
  std::int64_t microseconds = days * kMicrosecondsPerDay;
  if (!reader.isAtEnd()) {
    reader.skipCharacter();
    microseconds += reader.nanosecondsOfDay() / 1000;
    microseconds -= reader.offsetSeconds() * 1'000'000;
  }
  return reader.isDone() && isInCommonYears(days) ? std::optional(microseconds) : std::nullopt;
}

std::optional<std::string> spellTimestamp(std::int64_t microseconds) {
  const auto [days, time] = divideDown(microseconds, kMicrosecondsPerDay);
  if (!isInCommonYears(days)) return std::nullopt;
  std::array<char, kLongestMoment> text{};
  return std::string(text.data(), spellIsoDateTime(text.data(), days, time / 1000 * 1'000'000)) + 'Z';
}

}  // namespace tenon
