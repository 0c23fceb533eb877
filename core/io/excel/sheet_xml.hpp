// The XML of a workbook with one sheet. Texts are written in their cells, so that rows can stream.
#pragma once

#include "core/io/excel/cell_range.hpp"
#include "core/io/excel/zip_writer.hpp"
#include "core/table/batch.hpp"

namespace tenon::excel {

inline constexpr std::size_t kLongestCell = 32'767;

/// Rows that do not yet know their numbers, so that workers can render them in any order.
class RenderedRows {
 public:
  /// The schema must outlive this.
  explicit RenderedRows(const Schema& schema);

  /// These two throw Failure for a text that is too long for a cell.
  void addHeader();
  void add(const Batch& batch);

  std::size_t rowCount() const { return rowCount_; }
  std::size_t byteCount() const { return xml_.size(); }
  /// In characters, for each column.
  const std::vector<std::size_t>& widths() const { return widths_; }
  std::string numberedFrom(std::size_t firstRow) const;

 private:
  enum class Style : std::uint8_t;

  void openRow();
  void openCell(std::size_t column, Style style, std::size_t width);
  void addValue(std::size_t column, const Values& values, std::size_t row);
  void addNumber(std::size_t column, std::string_view digits, Style style, std::size_t width);
  bool addMoment(std::size_t column, std::string_view iso);
  void addText(std::size_t column, std::string_view text, Style style);

  const Schema& schema_;
  std::vector<std::string> letters_;
  std::vector<std::size_t> widths_;
  std::string xml_;
  std::size_t rowCount_ = 0;
};

/// What stands before and after the rows of a table that starts at A1.
std::string sheetOpening(const CellRange& table, std::span<const std::size_t> widths);
std::string sheetClosing(const CellRange& table);

inline constexpr std::string_view kSheetPart = "xl/worksheets/sheet1.xml";
/// All but the sheet.
std::vector<ZipPart> workbookParts(std::string_view sheetName, const CellRange& table);

}  // namespace tenon::excel
