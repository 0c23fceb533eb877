#include "app/cli/table.hpp"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "core/base/wording.hpp"

namespace tenon::cli {
namespace {

constexpr std::size_t kWidestCell = 48;
// Widths come from this many rows, so that a long table starts at once; a later, wider cell only shifts its
// row.
constexpr std::size_t kRowsToMeasure = 1000;

struct Cell {
  std::string text;
  std::size_t width = 0;
};

std::size_t terminalColumns(UChar32 character) {
  if (u_charType(character) == U_NON_SPACING_MARK || u_charType(character) == U_FORMAT_CHAR) return 0;
  const int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

Cell measure(std::string_view raw) {
  Cell cell{printable(raw)};
  for (std::size_t at = 0; at < cell.text.size();) {
    if (cell.width >= kWidestCell) return {cell.text.substr(0, at) + "...", cell.width + 3};
    UChar32 character = 0;
    U8_NEXT_UNSAFE(cell.text, at, character);
    cell.width += terminalColumns(character);
  }
  return cell;
}

// Quotes mark the texts that would otherwise look like null or like another text.
Cell cellAt(const Column& column, std::size_t row) {
  const auto [state, text] = column.display(row);
  if (state != CellState::Present) return measure(state == CellState::Null ? "null" : "#error");
  const bool needsQuotes = text.empty() || text.starts_with(' ') || text.ends_with(' ') || text == "null";
  return measure(needsQuotes ? '"' + text + '"' : text);
}

}  // namespace

void printTable(Console& console, const Preview& preview) {
  const Schema& schema = preview.schema;
  const Batch& rows = preview.rows;
  std::vector<std::size_t> widths;
  for (std::size_t c = 0; c < schema.size(); ++c) {
    widths.push_back(std::max(measure(schema[c].name).width, typeName(schema[c].type).size()));
    for (std::size_t row = 0; row < std::min(rows.rowCount, kRowsToMeasure); ++row)
      widths[c] = std::max(widths[c], cellAt(rows.columns[c], row).width);
  }

  const auto printLine = [&](auto cellOf) {
    std::string line;
    for (std::size_t c = 0; c < schema.size(); ++c) {
      const Cell cell = cellOf(c);
      const std::string gap(widths[c] - std::min(widths[c], cell.width), ' ');
      line += (isNumber(schema[c].type) ? gap + cell.text : cell.text + gap) + "  ";
    }
    console.print(line.erase(line.find_last_not_of(' ') + 1) + '\n');
  };
  printLine([&](std::size_t c) { return measure(schema[c].name); });
  printLine([&](std::size_t c) { return measure(typeName(schema[c].type)); });
  printLine([&](std::size_t c) { return Cell{std::string(widths[c], '-'), widths[c]}; });
  for (std::size_t row = 0; row < rows.rowCount && !console.request().stop.stop_requested(); ++row)
    printLine([&](std::size_t c) { return cellAt(rows.columns[c], row); });
  console.say(preview.truncated ? "The first " + countOf(rows.rowCount, "row") + "; --limit 0 shows all."
                                : countOf(rows.rowCount, "row"));
}

}  // namespace tenon::cli
