// Texts as Python's `repr` spells them.
#pragma once

#include <unicode/uchar.h>

#include <string>
#include <string_view>

#include "core/expr/unicode.hpp"

namespace tenon::expr {

inline bool isPrintable(UChar32 point) {
  return point == ' ' || (U_GET_GC_MASK(point) & (U_GC_C_MASK | U_GC_Z_MASK)) == 0;
}

/// `\xe9`, `\u20ac` or `\U0001f600`.
inline void appendEscaped(std::string& out, UChar32 point) {
  const int digits = point < 0x100 ? 2 : point < 0x10000 ? 4 : 8;
  out += digits == 2 ? "\\x" : digits == 4 ? "\\u" : "\\U";
  for (int shift = 4 * (digits - 1); shift >= 0; shift -= 4)
    out += "0123456789abcdef"[(point >> shift) & 0xF];
}

inline void appendRepr(std::string& out, std::string_view text) {
  const char mark = text.contains('\'') && !text.contains('"') ? '"' : '\'';
  out += mark;
  for (; !text.empty(); text.remove_prefix(firstCharacter(text).size())) {
    const UChar32 point = codePoint(firstCharacter(text));
    if (point == mark || point == '\\')
      out.append(1, '\\').append(1, text[0]);
    else if (point == '\t' || point == '\n' || point == '\r')
      out += point == '\t' ? "\\t" : point == '\n' ? "\\n" : "\\r";
    else if (isPrintable(point))
      out += firstCharacter(text);
    else
      appendEscaped(out, point);
  }
  out += mark;
}

}  // namespace tenon::expr
