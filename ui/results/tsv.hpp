// Cells as a spreadsheet takes them from the clipboard.
#pragma once

#include "ui/jobs/paged_rows.hpp"

namespace tenon::ui {

struct CellRange {
  RowRange rows;
  std::size_t firstColumn = 0;
  std::size_t columnCount = 0;
};

/// Those of the cells that the page has. Text that would be taken as a formula gets an apostrophe in front.
std::string tsvOf(const RowPage& page, const CellRange& cells, bool withNames);

}  // namespace tenon::ui
