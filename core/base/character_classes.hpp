// What <cctype> offers, without its locale and its undefined behaviour on the bytes of UTF-8.
#pragma once

namespace tenon {

constexpr bool isAsciiDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isAsciiLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// A letter, a digit, `_`, or any part of a character beyond ASCII.
constexpr bool isWordByte(char c) {
  return isAsciiLetter(c) || isAsciiDigit(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

}  // namespace tenon
