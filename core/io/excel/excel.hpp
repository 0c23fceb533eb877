// Excel's .xlsx workbooks as tables.
#pragma once

#include "core/io/excel/cell_range.hpp"
#include "core/io/table.hpp"

namespace tenon {

/// What is not set is worked out, and reported as a Finding.
struct ExcelOptions {
  std::optional<std::string> sheet;
  std::optional<excel::CellRange> range;
  std::optional<bool> hasHeader;
  std::optional<std::size_t> footerRows;  ///< At the end of the range, not counting blank ones.
  std::optional<bool> errorsAsNull;
  Schema declared;  ///< If any, the only columns that will be read.
};

TableFactory excelTables(ExcelOptions options);

inline constexpr std::string_view kUsualSheetName = "Sheet1";

bool isSheetName(std::string_view name);
SinkFactory excelSinks(std::string sheetName);

}  // namespace tenon
