// Rows as the file spelled them. Most cells only pass through a pipeline, and copying those as bytes instead
// of parsing and printing them is most of the engine's speed.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/table/values.hpp"

namespace tenon {

enum class Syntax : std::uint8_t {
  Csv,   ///< Maybe in quotes, with quotes doubled inside. Empty is null.
  Json,  ///< One token, and a string has no escapes. Null is held as an empty cell.
};

/// A grid of cells over a text. Cell c of a row runs from its mark c to one byte before its mark c + 1, so
/// neighbouring cells and the separators between them are one run of bytes. Immutable once shared.
///
/// A chunk fresh from a reader has `text` and `marks`. Rows that are kept for later have `records` instead,
/// each holding its own marks, so that fetching a random row costs one cache miss fewer.
struct Cells {
  Syntax syntax = Syntax::Csv;
  char delimiter = ',';
  std::size_t rowCount = 0;
  std::size_t stride = 0;  ///< Marks per row.

  Buffer<char> text;
  Buffer<std::uint32_t> marks;

  Buffer<const char*> records;
  std::shared_ptr<const void> owner;  ///< Of the records' bytes.
};

/// Neighbouring cells of a row, both ends included.
struct CellRange {
  std::size_t first = 0;
  std::size_t last = 0;
};

inline std::string_view withoutQuotes(std::string_view cell) {
  return cell.starts_with('"') ? std::string_view(cell.data() + 1, cell.size() - 2) : cell;
}

/// For a cell in a column of numbers or booleans: none of those starts as a word for null does.
inline bool isNullAmongNumbers(std::string_view cell) {
  return cell.empty() || cell[0] == 'N' || cell[0] == '\\';
}

/// The bytes of `range` in each selected row (all rows for a null selection).
Buffer<std::string_view> cellTexts(const Cells& cells, CellRange range, const Selection* selection,
                                   std::string_view gap = kNoText);

/// Copies `range` of each selected row into `arena`, as records whose cells count from 0. The caller
/// sees to `owner`.
Cells keepCells(const Cells& cells, CellRange range, const Selection* selection, TextArena& arena);

/// Records of one CSV cell each, from texts that need no quotes. The caller sees to `owner`.
Cells cellsOfTexts(std::span<const std::string_view> texts, TextArena& arena);

/// The values that one cell of each selected row spells. The reader has checked that they are of this type.
Values decodeCells(const std::shared_ptr<const Cells>& cells, std::size_t index, const Selection* selection,
                   Type type);

}  // namespace tenon
