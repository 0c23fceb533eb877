#include "core/io/excel/table_finder.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "core/base/ascii.hpp"
#include "core/base/wording.hpp"
#include "core/io/totals.hpp"
#include "core/table/spelling.hpp"

namespace tenon::excel {
namespace {

using Rows = std::span<const Row>;

constexpr std::size_t kSampleRows = 200;
constexpr std::size_t kMostTitleRows = 30;
constexpr std::uint32_t kWidestGap = 3;

bool isTextCell(const Cell& cell) { return cell.kind == Cell::Kind::Text; }
bool isTypedCell(const Cell& cell) {
  return !isTextCell(cell) && cell.kind != Cell::Kind::Error && cell.kind != Cell::Kind::Uncomputed;
}
bool isAmountCell(const Cell& cell) {
  return cell.kind == Cell::Kind::Int || cell.kind == Cell::Kind::Double;
}
bool isWordText(std::string_view text) {
  return text.size() > kLongestValue || classifyCell(text) == kTextCell;
}
bool isAllText(const Row& row) { return std::ranges::all_of(row.cells, isTextCell); }
bool followsGap(Rows rows, std::size_t r) { return r > 0 && rows[r].number > rows[r - 1].number + 1; }

const Cell* cellAt(const Row& row, std::uint32_t column) {
  const auto cell = std::ranges::lower_bound(row.cells, column, {}, &Cell::column);
  return cell != row.cells.end() && cell->column == column ? &*cell : nullptr;
}

// What the rows so far have held in each column.
class ColumnHabits {
 public:
  explicit ColumnHabits(const Sheet& sheet) : sheet_(sheet) {}

  void add(const Row& row) {
    ++rowCount_;
    fewestCells_ = std::min(fewestCells_, row.cells.size());
    for (const Cell& cell : row.cells) {
      Habit& habit = habits_[cell.column];
      ++habit.filled;
      habit.hasValue |= isTypedCell(cell);
      habit.hasWord = habit.hasWord || isWord(cell);
    }
  }

  // How many of the row's cells are words under numbers, dates or booleans.
  std::size_t misfits(const Row& row) const {
    return static_cast<std::size_t>(std::ranges::count_if(row.cells, [&](const Cell& cell) {
      return habits_[cell.column].hasValue && !habits_[cell.column].hasWord && isWord(cell);
    }));
  }
  bool isAlwaysFilled(std::uint32_t column) const { return habits_[column].filled == rowCount_; }
  bool isEmptierThanAny(const Row& row) const { return row.cells.size() < fewestCells_; }

 private:
  struct Habit {
    std::size_t filled = 0;
    bool hasValue = false;
    bool hasWord = false;
  };

  bool isWord(const Cell& cell) const { return isTextCell(cell) && isWordText(sheet_.texts[cell.bits]); }

  const Sheet& sheet_;
  std::vector<Habit> habits_ = std::vector<Habit>(kSheetColumns + 1);
  std::size_t rowCount_ = 0;
  std::size_t fewestCells_ = kSheetColumns;
};

class TableFinder {
 public:
  TableFinder(const Sheet& sheet, const ExcelOptions& options, const std::string& file)
      : sheet_(sheet),
        options_(options),
        file_(file),
        headerRows_(options.hasHeader.value_or(true) ? 1 : 0) {}

  TablePlace find() {
    TablePlace place{options_.range ? *options_.range : findRange()};
    const std::vector<Row> rows = sheet_.rowsIn(place.range);
    if (!options_.sheet) place.findings.push_back({"sheet", sheet_.name, false, doubtOfSheet()});
    if (!options_.range)
      place.findings.push_back({"range", rangeName(place.range), false, doubtOfRange(place.range)});
    if (!options_.hasHeader) place.findings.push_back({"header", true, true, doubtOfHeader(rows)});
    place.footerRows = options_.footerRows.value_or(0);
    if (options_.footerRows || !place.range.isOpen()) return place;
    const std::size_t end = findEnd(rows, place.range);
    place.footerRows = rows.size() - end;
    place.findings.push_back({"skipfooter", static_cast<std::int64_t>(place.footerRows),
                              place.footerRows == 0, doubtOfEnd(rows, end)});
    return place;
  }

 private:
  CellRange findRange() const {
    const std::vector<Row> all = sheet_.rowsIn();
    const Rows below = Rows(all).subspan(findStart(Rows(all).first(std::min(all.size(), kSampleRows))));
    // Notes below the table must not add columns to it.
    const CellRange wide = spanOf(below);
    const std::vector<Row> rows = sheet_.rowsIn(wide);
    const std::size_t footerRows =
        options_.footerRows ? *options_.footerRows : rows.size() - findEnd(rows, wide);
    return spanOf(Rows(rows).first(rows.size() - std::min(footerRows, rows.size() - 1)));
  }

  // The filled columns around the first row's first cell, and named ones past a narrow gap.
  static CellRange spanOf(Rows rows) {
    std::vector<bool> isFilled(kSheetColumns + 2);
    for (const Row& row : rows)
      for (const Cell& cell : row.cells) isFilled[cell.column] = true;
    CellRange range{{rows[0].number, rows[0].cells[0].column}, {0, rows[0].cells[0].column}};
    while (isFilled[range.first.column - 1]) --range.first.column;
    for (const Cell& name : rows[0].cells) {
      if (name.column > range.last.column + kWidestGap + 1) break;
      range.last.column = std::max<std::uint32_t>(range.last.column, name.column);
      while (isFilled[range.last.column + 1]) ++range.last.column;
    }
    return range;
  }

  std::size_t findStart(Rows rows) const {
    if (const auto& filtered = sheet_.filtered) {
      const auto row = std::ranges::find(rows, filtered->first.row, &Row::number);
      if (row != rows.end() && 2 * row->cells.size() > filtered->width())
        return static_cast<std::size_t>(row - rows.begin());
    }
    std::vector<std::size_t> widths;
    for (const Row& row : rows) widths.push_back(row.cells.size());
    std::ranges::sort(widths);
    const std::size_t usualWidth = widths[widths.size() * 3 / 4];

    std::size_t start = 0;
    while (start < rows.size() && isTitle(rows, start, usualWidth)) ++start;
    if (start == rows.size()) return 0;
    if (headerRows_ == 0) return start;
    // A header whose first columns have no name, as above a data frame's index.
    if (start > 0 && !followsGap(rows, start) && !isAllText(rows[start]) && isAllText(rows[start - 1]) &&
        rows[start - 1].cells[0].column > rows[start].cells[0].column)
      return start - 1;
    std::size_t widest = rows[start].cells.size();
    for (std::size_t r = start + 1; r < std::min(rows.size(), start + kMostTitleRows); ++r) {
      const bool endsPreamble =
          rows[r].cells.size() == widest && followsGap(rows, r) && arePairs(rows.subspan(start, r - start));
      if ((rows[r].cells.size() > widest || endsPreamble) && isBetterHeader(rows, start, r)) start = r;
      widest = std::max(widest, rows[r].cells.size());
    }
    return start;
  }

  // Labelled values, of which the first cannot be a header.
  bool arePairs(Rows rows) const {
    return !namesColumns(rows[0]) && std::ranges::all_of(rows, [](const Row& row) {
      return row.cells.size() <= 2 && isTextCell(row.cells[0]);
    });
  }

  bool namesColumns(const Row& row) const {
    return std::ranges::all_of(
        row.cells, [&](const Cell& cell) { return isTextCell(cell) && isWordText(sheet_.texts[cell.bits]); });
  }

  bool isTitle(Rows rows, std::size_t r, std::size_t usualWidth) const {
    const auto cells = rows[r].cells;
    if (2 * cells.size() <= usualWidth) return true;
    if (cells.size() > 2 || !isTextCell(cells[0]) || r + 2 >= rows.size()) return false;
    const bool isLabel = sheet_.texts[cells[0].bits].ends_with(':') &&
                         !(cells.size() == 2 && sheet_.spell(cells[1]).ends_with(':'));
    if (isLabel && usualWidth > 1) return true;
    return followsGap(rows, r + 1) && !followsGap(rows, r + 2) && namesValues(rows[r + 1], rows[r + 2]) &&
           (cells.size() == 1 || cells.size() < rows[r + 1].cells.size());
  }

  // Whether it is all text, with a word above a number, date or boolean.
  bool namesValues(const Row& names, const Row& values) const {
    return isAllText(names) && std::ranges::any_of(values.cells, [&](const Cell& value) {
             const Cell* name = cellAt(names, value.column);
             return isTypedCell(value) && name != nullptr && isWordText(sheet_.texts[name->bits]);
           });
  }

  bool continuesHeader(const Row& row, const Row& values) const {
    return namesValues(row, values) && std::ranges::all_of(row.cells, [&](const Cell& cell) {
             const Cell* below = cellAt(values, cell.column);
             return below != nullptr && isTypedCell(*below);
           });
  }

  // Passing over the real header would lose rows, so a later and fuller row wins only on evidence.
  bool isBetterHeader(Rows rows, std::size_t start, std::size_t r) const {
    if (r + 1 == rows.size()) return false;
    const bool areNotes = std::ranges::all_of(rows.subspan(start, r - start), isAllText);
    return (areNotes || followsGap(rows, r)) && namesValues(rows[r], rows[r + 1]);
  }

  // The number of rows before the notes or the total.
  std::size_t findEnd(Rows rows, const CellRange& range) const {
    const std::size_t fewest = headerRows_ + 1;
    std::size_t sparse = rows.size();
    while (sparse > fewest && 2 * rows[sparse - 1].cells.size() <= range.width() &&
           !isFiltered(rows[sparse - 1]))
      --sparse;
    std::size_t end = rows.size();
    if (sparse < end) end = findNotes(rows, sparse, range);
    return end > fewest && isTotal(rows.first(end)) ? end - 1 : end;
  }

  // The rows from `sparse` on are at most half filled, which data may be too.
  std::size_t findNotes(Rows rows, std::size_t sparse, const CellRange& range) const {
    ColumnHabits habits(sheet_);
    bool hasGaps = false;
    for (std::size_t r = headerRows_; r < sparse; ++r) {
      habits.add(rows[r]);
      hasGaps |= r > headerRows_ && followsGap(rows, r);
    }
    for (std::size_t r = sparse; r < rows.size(); ++r) {
      const Cell& first = rows[r].cells[0];
      if (!isTextCell(first)) continue;
      const bool isOdd = habits.isEmptierThanAny(rows[r]);
      const bool standsApart = followsGap(rows, r);
      if ((standsApart && (isOdd || !hasGaps)) || (isOdd && startsAsNote(sheet_.texts[first.bits]))) return r;
      if (habits.misfits(rows[r]) == 0 || !(isOdd || standsApart)) {
        if (!isOdd || first.column == range.first.column || !habits.isAlwaysFilled(range.first.column) ||
            r + 1 == rows.size())
          continue;
      }
      while (r > sparse && isAllText(rows[r - 1]) && habits.isEmptierThanAny(rows[r - 1])) --r;
      return r;
    }
    return rows.size();
  }

  bool isFiltered(const Row& row) const { return sheet_.filtered && row.number <= sheet_.filtered->last.row; }

  static bool startsAsNote(std::string_view text) {
    constexpr auto kStarts =
        std::to_array<std::string_view>({"*", "©", "note:", "notes:", "source:", "sources:"});
    const std::string lowered = asciiLowered(text.substr(0, kLongestValue));
    return std::ranges::any_of(kStarts, [&](std::string_view start) { return lowered.starts_with(start); });
  }

  bool isLabelledAsTotal(const Row& row) const {
    return isTextCell(row.cells[0]) && (!isFiltered(row) || row.hasFormula) &&
           isTotalLabel(sheet_.texts[row.cells[0].bits]) &&
           std::ranges::none_of(row.cells.subspan(1), isTextCell);
  }

  // Of the last row. A formula tells nothing where the row above has one too.
  bool isTotal(Rows rows) const {
    const Row& last = rows.back();
    const Rows above = rows.first(rows.size() - 1).subspan(headerRows_);
    const auto isSum = [&](const Cell& total) {
      double sum = 0;
      for (const Row& row : above)
        if (const Cell* cell = cellAt(row, total.column); cell != nullptr && isAmountCell(*cell))
          sum += cell->number();
      return isAmountCell(total) && matchesSum(total.number(), sum);
    };
    return isLabelledAsTotal(last) && ((last.hasFormula && !above.back().hasFormula) ||
                                       (above.size() > 1 && std::ranges::any_of(last.cells, isSum)));
  }

  std::optional<Diagnostic> doubtOfSheet() const {
    if (!sheet_.passedCover) return std::nullopt;
    return doubt("guessed-sheet", 0,
                 "The sheet " + quote(sheet_.name) + " was read, since " + quote(*sheet_.passedCover) +
                     " looks like a cover page.",
                 "Set 'sheet' to confirm or correct this.", "Confirm the sheet");
  }

  std::optional<Diagnostic> doubtOfRange(const CellRange& range) const {
    std::size_t outside = 0;
    std::optional<CellPlace> first;
    for (const Row& row : sheet_.rowsIn()) {
      for (const Cell& cell : row.cells) {
        if (row.number >= range.first.row && cell.column >= range.first.column &&
            cell.column <= range.last.column)
          continue;
        if (outside++ == 0) first = {row.number, cell.column};
      }
    }
    if (!first) return std::nullopt;
    return doubt("guessed-range", first->row,
                 "The table was taken to be " + rangeName(range) + ", which leaves out " +
                     countOf(outside, "cell") + " above or beside it, starting at " +
                     sheet_.describe(*first) + ".",
                 "Set 'range' to confirm or correct this.", "Confirm the range");
  }

  std::optional<Diagnostic> doubtOfHeader(Rows rows) const {
    if (rows.size() < 2) return std::nullopt;
    if (rows.size() > 3 && isAllText(rows[0]) && continuesHeader(rows[1], rows[2]) &&
        continuesHeader(rows[1], rows[3]))
      return doubt("guessed-header", rows[1].number,
                   "Row " + std::to_string(rows[1].number) +
                       " was read as data, though it looks like units or more of the header. It makes its "
                       "columns text.",
                   "Delete the row, or start 'range' below it and set 'header' to false.", "Read it as data");
    const auto isPeriod = [](const Cell& cell) {
      return cell.kind == Cell::Kind::Moment ||
             (cell.kind == Cell::Kind::Int && cell.bits >= 1800 && cell.bits <= 2200);
    };
    const auto isValue = [&](const Cell& cell) {
      const Cell* below = cellAt(rows[1], cell.column);
      return isTypedCell(cell) && (!isPeriod(cell) || (below != nullptr && cell.kind == Cell::Kind::Moment &&
                                                       below->kind == cell.kind));
    };
    const auto names = rows[0].cells;
    if (namesValues(rows[0], rows[1]) || (std::ranges::none_of(names, isValue) && !isTypedCell(names[0])))
      return std::nullopt;
    return doubt(
        "guessed-header", rows[0].number,
        "Row " + std::to_string(rows[0].number) + " was taken as the header, though it looks like data.",
        "Set 'header' to false if the table has none.", "Confirm the header");
  }

  std::optional<Diagnostic> doubtOfEnd(Rows rows, std::size_t end) const {
    const auto quoted = [&](std::size_t r) {
      return "row " + std::to_string(rows[r].number) + " (" + quote(sheet_.spell(rows[r].cells[0])) + ")";
    };
    const auto doubtAt = [&](std::size_t r, std::string message) {
      return doubt(
          "guessed-end", rows[r].number, std::move(message),
          "Set 'skipfooter' to the number of filled rows below the table, or end 'range' at its last row.",
          "Confirm the table's end");
    };
    // Nothing says that a second table or a heading between rows is not data, so it is read.
    if (std::ranges::any_of(std::views::iota(0UZ, end), [&](std::size_t r) { return followsGap(rows, r); })) {
      ColumnHabits habits(sheet_);
      for (std::size_t r = headerRows_; r < end; habits.add(rows[r++]))
        if (followsGap(rows, r) && !isFiltered(rows[r]) && isAllText(rows[r]) && habits.misfits(rows[r]) > 0)
          return doubtAt(r, "Rows were read on past " + quoted(r) + ", which may start another table.");
    }
    const bool keepsTotal = end > headerRows_ && isLabelledAsTotal(rows[end - 1]);
    const std::string kept =
        keepsTotal ? "Read as data, since it is no sum of the rows above: " + quoted(end - 1) + "." : "";
    if (end == rows.size()) return keepsTotal ? std::optional(doubtAt(end - 1, kept)) : std::nullopt;
    return doubtAt(end, "Left out as notes or a total: " + countOf(rows.size() - end, "row") + ", from " +
                            quoted(end) + " on." + (keepsTotal ? " " + kept : ""));
  }

  Diagnostic doubt(std::string code, std::size_t row, std::string message, std::string remedy,
                   std::string fixTitle) const {
    return {.code = std::move(code),
            .message = std::move(message),
            .remedy = std::move(remedy),
            .fix = Fix{std::move(fixTitle)},
            .severity = Severity::Warning,
            .data = Location{file_, row}};
  }

  const Sheet& sheet_;
  const ExcelOptions& options_;
  const std::string& file_;
  std::size_t headerRows_;
};

}  // namespace

TablePlace findTable(const Sheet& sheet, const ExcelOptions& options, const std::string& file) {
  return TableFinder(sheet, options, file).find();
}

}  // namespace tenon::excel
