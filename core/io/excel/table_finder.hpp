// Finds the table on a sheet, among the titles, notes and totals that people put around it.
#pragma once

#include "core/io/excel/excel.hpp"
#include "core/io/excel/sheet.hpp"

namespace tenon::excel {

struct TablePlace {
  CellRange range;
  std::size_t footerRows = 0;
  /// For each option that was not set. One that leaves out a filled cell has a doubt.
  std::vector<Finding> findings;
};

/// The sheet has at least one cell. `file` is for messages.
TablePlace findTable(const Sheet& sheet, const ExcelOptions& options, const std::string& file);

}  // namespace tenon::excel
