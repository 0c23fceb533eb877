// Characters of valid UTF-8, as Python sees them.
#pragma once

#include <unicode/utf8.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/ascii.hpp"
#include "core/base/character_classes.hpp"
#include "core/base/wording.hpp"

namespace tenon::expr {

/// These two take text that is not empty.
inline std::string_view firstCharacter(std::string_view text) {
  return {text.data(), 1 + static_cast<std::size_t>(U8_COUNT_TRAIL_BYTES_UNSAFE(text[0]))};
}
inline std::string_view lastCharacter(std::string_view text) {
  std::size_t begin = text.size() - 1;
  while (continuesCharacter(text[begin])) --begin;
  return text.substr(begin);
}

inline UChar32 codePoint(std::string_view character) {
  const auto lead = static_cast<unsigned char>(character[0]);
  if (lead < 0x80) return lead;
  unsigned point = lead & (0x7FU >> character.size());
  for (const char c : character.substr(1)) point = point << 6U | (static_cast<unsigned char>(c) & 0x3FU);
  return static_cast<UChar32>(point);
}

inline void appendCharacter(std::string& text, UChar32 point) {
  std::array<char, U8_MAX_LENGTH> bytes{};
  std::size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, point);
  text.append(bytes.data(), size);
}

inline constexpr UChar32 kLastSpace = 0x3000;

/// Python's `str.isspace`, which is none of ICU's sets.
inline bool isSpacePoint(UChar32 c) {
  if (c < 0x80) return (c >= 0x1C && c <= ' ') || (c >= '\t' && c <= '\r');
  return c == 0x85 || c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200A) || c == 0x2028 ||
         c == 0x2029 || c == 0x202F || c == 0x205F || c == kLastSpace;
}
inline bool isSpace(std::string_view character) { return isSpacePoint(codePoint(character)); }

/// The text less the leading characters that pass `test`.
template <class Test>
std::string_view dropWhile(std::string_view text, Test test) {
  while (!text.empty() && test(firstCharacter(text))) text.remove_prefix(firstCharacter(text).size());
  return text;
}

template <class Test>
std::string_view dropLastWhile(std::string_view text, Test test) {
  while (!text.empty() && test(lastCharacter(text))) text.remove_suffix(lastCharacter(text).size());
  return text;
}

}  // namespace tenon::expr
