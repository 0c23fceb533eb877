// Moments as microseconds since 1970 in UTC, to and from ISO 8601.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tenon {

/// A calendar date, maybe with a time and a zone, with or without dashes and colons. No zone is UTC.
std::optional<std::int64_t> readTimestamp(std::string_view text);

/// As Detail::Form::Timestamp is held, to the millisecond, which is all that Beam carries between workers.
/// Nothing outside the years 1 to 9999.
std::optional<std::string> spellTimestamp(std::int64_t microseconds);

}  // namespace tenon
