// Reads a pattern of Python's `re`, and refuses what RE2 would not match alike.
#pragma once

#include <unicode/uniset.h>

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/base/diagnostic.hpp"

namespace tenon::expr {

/// With the values that they have in Python.
enum RegexFlag : std::uint8_t { kIgnoreCase = 2, kMultiline = 8, kDotAll = 16 };

struct RegexSyntax {
  /// RE2's operators, and between them each set of characters, by its position in `sets`.
  std::vector<std::variant<std::string, std::size_t>> pieces;
  std::vector<icu::UnicodeSet> sets;
  std::vector<std::string> groupNames{""};  ///< One for each group, the whole match first.
  bool isMultiline = false;
  bool hasWordBoundary = false;
  /// Whether it can match nothing at a place where it could also match something.
  bool mayPreferEmpty = false;
};

/// Throws Failure, at `blame`.
RegexSyntax readRegex(std::string_view pattern, unsigned flags, SourceRange blame);

/// What `\w` matches.
const icu::UnicodeSet& wordCharacters();

}  // namespace tenon::expr
