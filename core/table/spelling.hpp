// How values are spelled as text, in both directions. Files, expressions and the grid all use these.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/table/values.hpp"

namespace tenon {

/// What a cell of a text file could be. Each is a bit, so that a column can gather the kinds of its cells.
enum CellKind : std::uint8_t {
  kEmptyCell = 0,
  kNullWordCell = 1,  ///< `NA`, `NULL` and the like: null among numbers, text among texts.
  kBoolCell = 2,
  kIntCell = 4,
  kBigIntCell = 8,  ///< Fits 64 bits, but is past 2^53, where a double would round it.
  kDoubleCell = 16,
  kTextCell = 32,
  kNestedCell = 64,
};
using CellKinds = std::uint8_t;

CellKind classifyCell(std::string_view text);
/// The same for a text that is known to be digits, with no leading zero and maybe a minus.
CellKind classifyInteger(std::string_view text);

/// The type of a column whose cells are of these kinds.
Type typeOfKinds(CellKinds kinds);

/// Room enough for what the next two write. They return the end of their text.
inline constexpr std::size_t kLongestNumber = 32;
char* spellInt(char* out, std::int64_t value);
/// As Python's `repr` does: the fewest digits that read back exactly, and `2.0` rather than `2`.
char* spellDouble(char* out, double value);

std::string doubleAsString(double value);

/// The cell as a file or the grid shows it; empty for null.
std::string spellValue(const Values& values, std::size_t row);

/// Appends `text` as a JSON string, quotes included.
void appendJsonString(std::string& out, std::string_view text);

}  // namespace tenon
