// What a user may say about a delimited file. Whatever is unset is worked out from the file.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/table/schema.hpp"

namespace tenon {

/// Numbers are written without quotes, so nothing that can be part of one may separate cells.
inline constexpr std::string_view kCsvDelimiters = ",;\t| :^~#!@$%&*/=\x01\x1f";

/// A setting for all columns, or for some by name.
template <class T>
struct PerColumn {
  T others = {};
  std::map<std::string, T> named = {};

  const T& of(const std::string& name) const {
    const auto found = named.find(name);
    return found != named.end() ? found->second : others;
  }
};

/// The first is for none.
inline constexpr auto kThousandsMarks =
    std::to_array<std::string_view>({"", ",", ".", "'", "\u2019", " ", "\u00A0", "\u202F"});

struct CsvOptions {
  std::optional<char> delimiter;
  std::optional<bool> skipsSpaces;
  std::optional<bool> hasQuotes;
  std::optional<std::string> comment;  ///< Empty for none.

  std::optional<std::size_t> skipRows;  ///< Lines at the top.
  std::set<std::size_t> skippedLines;   ///< Or else these, from 0.
  std::optional<std::size_t> skipFooter;
  std::optional<bool> hasHeader;
  std::map<std::size_t, std::string> names;  ///< By position, from 0.

  std::optional<char> decimal;
  std::optional<std::string> thousands;  ///< Empty for none.
  PerColumn<std::optional<Type>> types;
  PerColumn<std::vector<std::string>> nullWords;
  bool keepsUsualNulls = true;

  bool saysWhereTableStarts() const { return skipRows || !skippedLines.empty(); }
};

}  // namespace tenon
