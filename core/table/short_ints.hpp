#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

namespace tenon {

inline constexpr std::int64_t kNotShort = std::numeric_limits<std::int64_t>::min();

/// Parses, several at a time, those cells of an integer column that are at most eight bytes of sign and
/// digits. The others get kNotShort; returns whether there were any. The texts and `out` must be padded.
bool parseShortInts(std::span<const std::string_view> texts, std::int64_t* out);

}  // namespace tenon
