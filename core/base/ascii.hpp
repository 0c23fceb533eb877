// Letter case for names and keywords, which must not depend on the locale.
#pragma once

#include <string>
#include <string_view>

namespace tenon {

inline bool isAscii(std::string_view text) {
  unsigned bits = 0;
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  return bits < 0x80;
}

inline char asciiLower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c; }
inline char asciiUpper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - ('a' - 'A')) : c; }

inline void lowerAsciiInPlace(std::string& text) {
  for (char& c : text) c = asciiLower(c);
}

inline std::string asciiLowered(std::string_view text) {
  std::string lowered(text);
  lowerAsciiInPlace(lowered);
  return lowered;
}

}  // namespace tenon
