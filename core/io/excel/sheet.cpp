#include "core/io/excel/sheet.hpp"

#include <algorithm>

#include "core/base/wording.hpp"
#include "core/table/spelling.hpp"

namespace tenon::excel {

std::vector<Row> Sheet::rowsIn(const CellRange& range) const {
  std::vector<Row> rows;
  const Cell* next = cells.begin();
  for (const RowEnd& row : rowEnds) {
    const Cell* end = cells.begin() + row.cellCount;
    const Cell* begin = std::exchange(next, end);
    if (row.number < range.first.row || (!range.isOpen() && row.number > range.last.row)) continue;
    while (begin != end && begin->column < range.first.column) ++begin;
    while (begin != end && end[-1].column > range.last.column) --end;
    if (begin != end) rows.push_back({row.number, row.hasFormula, {begin, end}});
  }
  return rows;
}

std::string Sheet::spell(const Cell& cell) const {
  switch (cell.kind) {
    case Cell::Kind::Text:
    case Cell::Kind::Error: return std::string(texts[cell.bits]);
    case Cell::Kind::Bool: return cell.bits != 0 ? "true" : "false";
    case Cell::Kind::Int: return std::to_string(cell.bits);
    case Cell::Kind::Double: return doubleAsString(cell.number());
    case Cell::Kind::Moment: return spellMoment({cell.form, cell.bits});
    case Cell::Kind::Uncomputed: break;
  }
  return {};
}

std::string Sheet::describe(CellPlace place) const {
  return placeName(place) + " of the sheet " + quote(name);
}

std::size_t Sheet::heldBytes() const {
  return cells.size() * sizeof(Cell) + rowEnds.size() * sizeof(RowEnd) + texts.heldBytes();
}

}  // namespace tenon::excel
