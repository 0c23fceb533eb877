// The pieces that messages are made of, so that they all read alike.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace tenon {

inline bool continuesCharacter(char utf8Byte) {
  return (static_cast<unsigned char>(utf8Byte) & 0xC0U) == 0x80U;
}

std::size_t characterCount(std::string_view utf8);

/// Control characters as escapes, so that users' text cannot drive a terminal or break a line.
std::string printable(std::string_view text);

/// `'text'`, printable, and cut short if it is long.
std::string quote(std::string_view text);

/// `'a', 'b' and 'c'`; a long list ends in "and 12 more".
std::string listNames(std::span<const std::string> names);

/// `1,234`.
std::string groupDigits(std::uint64_t number);

/// `1 row`, `1,234 rows`.
std::string countOf(std::uint64_t number, std::string_view noun);

/// The candidate that `name` most likely misspells, if any is close.
std::optional<std::string> closestName(std::string_view name, std::span<const std::string> candidates);

/// "Did you mean 'x'?" if a candidate is close, else "Use one of ...".
std::string suggestName(std::string_view name, std::span<const std::string> candidates);

}  // namespace tenon
