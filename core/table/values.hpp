// A column's values, decoded into plain arrays: what expressions, keys and sums work on.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <string_view>
#include <vector>

#include "core/base/buffer.hpp"
#include "core/table/schema.hpp"
#include "core/table/text_arena.hpp"

namespace tenon {

using RowId = std::uint32_t;
inline constexpr RowId kNoRow = std::numeric_limits<RowId>::max();

/// For code that would sooner read some row in vain than branch.
inline RowId rowOrFirst(RowId row) { return row + RowId{row == kNoRow}; }

/// Row numbers into a column. kNoRow, the missing side of an outer join, reads as null.
struct Selection {
  Buffer<RowId> rows;
  bool hasGaps = false;  ///< Whether any row may be kNoRow.
};

enum class CellState : std::uint8_t {
  Present,
  Null,
  Failed,  ///< An expression raised an error here and a preview went on. Otherwise it acts as null.
};

/// One of the three arrays is in use. A cell that is not Present holds 0 or kNoText, so loops may read it.
/// Every text is valid UTF-8 with kPadding readable bytes after it: point into a Buffer or a TextArena, and
/// add that to `owners`.
struct Values {
  Values() = default;
  /// Uninitialised cells, all Present; for Type::Null, all Null.
  Values(Type type, std::size_t size);
  static Values nulls(Type type, std::size_t size);

  Type type = Type::Null;
  std::size_t size = 0;
  Buffer<std::int64_t> ints;       ///< Int, and Bool as 0 or 1.
  Buffer<double> doubles;          ///< Double.
  Buffer<std::string_view> texts;  ///< Text, TextList and Nested.
  Buffer<CellState> states;        ///< Empty when every cell is Present.
  std::vector<std::shared_ptr<const void>> owners;

  CellState state(std::size_t row) const { return states.empty() ? CellState::Present : states[row]; }
  bool isNull(std::size_t row) const { return state(row) != CellState::Present; }
  void setNull(std::size_t row, CellState state = CellState::Null);

  /// A new arena that lives as long as these values and any taken from them.
  TextArena& addArena();
};

using SharedValues = std::shared_ptr<const Values>;

inline bool holdsInts(Type type) { return type == Type::Int || type == Type::Bool; }
inline bool holdsTexts(Type type) { return type == Type::Text || isJson(type); }

/// The array of `values` whose cells are of type T.
template <class T>
auto* cellsOf(auto& values) {
  if constexpr (std::is_integral_v<T>)
    return values.ints.data();
  else if constexpr (std::is_same_v<T, double>)
    return values.doubles.data();
  else
    return values.texts.data();
}

inline constexpr std::int64_t kLargestExactInt = std::int64_t{1} << 53U;
/// Whether the integer is within the range in which a double holds every one.
inline bool fitsDouble(std::int64_t value) { return value >= -kLargestExactInt && value <= kLargestExactInt; }

/// The result shares ownership of the texts.
Values gather(const Values& from, const Selection& selection);

/// Adds the rows of `part`, which is of the same type. The caller sees to `owners`.
void appendValues(Values& whole, const Values& part);

}  // namespace tenon
