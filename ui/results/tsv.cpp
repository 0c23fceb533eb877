#include "ui/results/tsv.hpp"

#include <algorithm>

namespace tenon::ui {
namespace {

bool looksLikeFormula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && std::string_view("=+-@").contains(text[first]);
}

std::string tsvCell(std::string text, Type type) {
  if (!isNumber(type) && looksLikeFormula(text)) text.insert(0, 1, '\'');
  if (text.find_first_of("\t\r\n\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

std::string tsvOf(const RowPage& page, const CellRange& cells, bool withNames) {
  const Schema& schema = page.preview->schema;
  const std::size_t endColumn = std::min(cells.firstColumn + cells.columnCount, schema.size());
  std::string text;
  const auto addLine = [&](const auto& cellAt) {
    for (std::size_t column = cells.firstColumn; column < endColumn; ++column)
      text.append(cellAt(column)).push_back(column + 1 < endColumn ? '\t' : '\n');
  };
  if (withNames) addLine([&](std::size_t column) { return tsvCell(schema[column].name, Type::Text); });
  for (std::uint64_t row = cells.rows.begin; row < std::min(cells.rows.end, page.range().end); ++row)
    addLine([&](std::size_t column) {
      return tsvCell(page.preview->rows.columns[column].display(row - page.first).second,
                     schema[column].type);
    });
  if (!text.empty()) text.pop_back();
  return text;
}

}  // namespace tenon::ui
