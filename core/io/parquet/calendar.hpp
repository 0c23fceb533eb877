// Between Parquet's counts of days or of parts of a second, and the one ISO spelling that Tenon holds.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/base/iso_time.hpp"
#include "core/io/parquet/arrow_module.hpp"

namespace tenon::pq {

/// For a date, time or timestamp. Returns the end of its text.
char* spellMoment(char* out, std::int64_t count, const Storage& storage);

/// Also takes a space for the `T`, no seconds, a date for its midnight, and an offset from UTC. Nothing if
/// the text is no such moment, or the storage cannot hold it exactly.
std::optional<std::int64_t> parseMoment(std::string_view text, const Storage& storage);

}  // namespace tenon::pq
