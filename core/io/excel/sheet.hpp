// A sheet's filled cells, in memory at 16 bytes each. Its XML can only be read from the start, on one thread,
// and where the table ends and what its types are is known only at the end. So it is parsed once and kept.
#pragma once

#include <bit>
#include <span>
#include <vector>

#include "core/base/buffer.hpp"
#include "core/io/excel/cell_range.hpp"
#include "core/io/excel/serial_dates.hpp"

namespace tenon::excel {

struct Cell {
  enum class Kind : std::uint8_t {
    Text,
    Bool,
    Int,
    Double,
    Moment,
    Error,       ///< Such as `#DIV/0!`, held as a text is.
    Uncomputed,  ///< A formula that was saved without its result.
  };

  std::uint16_t column = 0;
  Kind kind = Kind::Text;
  bool isMarkedText = false;                ///< Its format says that it is text, whatever it looks like.
  Detail::Form form = Detail::Form::Plain;  ///< Of a Moment.
  std::int64_t bits = 0;                    ///< The value, or for a text its number.

  double number() const {
    return kind == Kind::Double ? std::bit_cast<double>(bits) : static_cast<double>(bits);
  }
};

/// Longer texts are never taken for values. Any number of cells may share one, so each look must be short.
inline constexpr std::size_t kLongestValue = 64;

/// Texts by number, with the padding that a column's texts need.
class TextPool {
 public:
  std::int64_t add(std::string_view text) {
    bytes_.append(text.data(), text.size());
    ends_.append(bytes_.size());
    return size() - 1;
  }
  std::int64_t size() const { return static_cast<std::int64_t>(ends_.size()) - 1; }
  std::string_view operator[](std::int64_t number) const {
    const std::size_t* bounds = ends_.data() + number;
    return {bytes_.data() + bounds[0], bounds[1] - bounds[0]};
  }
  std::size_t heldBytes() const { return bytes_.size() + ends_.size() * sizeof(std::size_t); }

 private:
  Buffer<char> bytes_;
  Buffer<std::size_t> ends_{0};
};

/// Points into its Sheet.
struct Row {
  std::uint32_t number = 0;
  bool hasFormula = false;
  std::span<const Cell> cells;  ///< From left to right.
};

struct Sheet {
  /// A row that has at least one cell.
  struct RowEnd {
    std::uint32_t number = 0;
    bool hasFormula = false;
    std::size_t cellCount = 0;  ///< In this row and those above.
  };

  std::string name;
  Buffer<Cell> cells;
  Buffer<RowEnd> rowEnds;
  TextPool texts;
  std::optional<CellRange> filtered;       ///< Where the author put filter buttons.
  std::optional<std::string> passedCover;  ///< An earlier sheet that was taken for a cover page.

  /// The rows that have a cell in the range, with those cells only.
  std::vector<Row> rowsIn(const CellRange& range = {{1, 1}, {0, kSheetColumns}}) const;
  /// As a column of text holds it.
  std::string spell(const Cell& cell) const;
  /// "B7 of the sheet 'Orders'".
  std::string describe(CellPlace place) const;
  std::size_t heldBytes() const;
};

}  // namespace tenon::excel
