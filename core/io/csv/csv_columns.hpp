// Turns one column of a tokenized chunk into a typed Column, by what is declared of it or else by its cells.
#pragma once

#include "core/io/csv/csv_kinds.hpp"
#include "core/io/csv/csv_numbers.hpp"
#include "core/table/column.hpp"
#include "core/table/spelling.hpp"

namespace tenon {

struct ColumnRule {
  std::optional<Type> type;
  std::vector<std::string> nullWords;
  bool keepsUsualNulls = true;
  NumberStyle numbers;

  /// The kinds that a survey starts with. Those of a declared column never change.
  CellKinds firstKinds() const;
};

/// Thrown for a cell that is not of its column's declared type.
struct MisfitCell : std::exception {
  MisfitCell(std::size_t itsRow, std::size_t itsColumn) : row(itsRow), column(itsColumn) {}
  std::size_t row;
  std::size_t column;
};

/// Widens `kinds` by the column's cells. Decimal commas become points within `cells`, unless the column is
/// text.
Column readCsvColumn(const std::shared_ptr<Cells>& cells, PlainKinds& plainKinds, std::size_t column,
                     const ColumnRule& rule, CellKinds& kinds);

}  // namespace tenon
