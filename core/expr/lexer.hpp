// First stage: the text of an expression as tokens.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.hpp"

namespace tenon::expr {

struct Token {
  enum class Kind : std::uint8_t { End, Symbol, Name, QuotedName, Number, Text, Format };

  Kind kind = Kind::End;  ///< Keywords are symbols.
  SourceRange range;
  std::string text;  ///< With quotes and escapes resolved.
  SourceRange body;  ///< Of an f-string: what is between its quotes, which the parser takes apart.
  bool isRaw = false;
};

/// From byte `begin` on. The last token is End. Throws Failure.
std::vector<Token> tokenize(std::string_view text, std::size_t begin = 0);

/// A part of a quoted text, with its escapes resolved. Throws Failure.
std::string unescaped(std::string_view text, SourceRange range);

/// Whether `name` is a Python identifier and no keyword.
bool isPlainName(std::string_view name);

}  // namespace tenon::expr
