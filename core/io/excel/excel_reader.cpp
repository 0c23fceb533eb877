#include <algorithm>

#include "core/base/files.hpp"
#include "core/base/wording.hpp"
#include "core/io/column_names.hpp"
#include "core/io/excel/excel.hpp"
#include "core/io/excel/sheet_cache.hpp"
#include "core/io/excel/sheet_columns.hpp"
#include "core/io/excel/table_finder.hpp"

namespace tenon {
namespace excel {
namespace {

// Blank cells cost nothing in the file, so a small one can describe a vast table.
constexpr std::uint64_t kMostTableCells = 1'000'000'000;
constexpr std::size_t kLongestHeader = std::size_t{16} << 20U;
constexpr std::size_t kCellsInBatch = std::size_t{1} << 17U;

SheetCache& parsedSheets() {
  static SheetCache cache;
  return cache;
}

class SheetTable final : public Table {
 public:
  SheetTable(const TableOpening& opening, const ExcelOptions& options)
      : key_{opening.file, openInput(opening.file).stamp(), options.sheet},
        hasHeader_(options.hasHeader.value_or(true)) {
    const auto sheet = parsedSheets().load(key_, opening.workers);
    place_ = findTable(*sheet, options, key_.path.string());

    std::vector<Row> rows = sheet->rowsIn(place_.range);
    if (rows.empty())
      throw Failure(problem(
          "empty-file", 0,
          "The range " + rangeName(place_.range) + " of the sheet " + quote(sheet->name) + " is empty.",
          "Correct 'range', or leave it out to have the table found."));
    const Row header = hasHeader_ ? rows[0] : Row();
    rows = dataRows(std::move(rows));
    findColumns(*sheet, header, rows);
    if (rows.size() * schema_.size() > kMostTableCells)
      throw Failure(problem("too-large", 0,
                            "The table has more than " + countOf(kMostTableCells, "cell") + ".",
                            "Set 'range' to the columns that you need."));
    checkCells(*sheet, rows, options);
  }

  Schema schema() const override { return schema_; }
  platform::FileStamp stamp() const override { return key_.stamp; }
  std::uint64_t weight() const override { return weight_; }
  std::vector<Finding> findings() const override { return place_.findings; }
  std::shared_ptr<Source> source(FieldMask needed, Diagnostic blame) const override;

 private:
  class RowSource;

  std::vector<Row> dataRows(std::vector<Row> rows) const {
    if (hasHeader_) rows.erase(rows.begin());
    rows.resize(rows.size() - std::min(rows.size(), place_.footerRows));
    return rows;
  }

  std::size_t positionOf(const Cell& cell) const { return cell.column - place_.range.first.column; }

  void findColumns(const Sheet& sheet, const Row& header, std::span<const Row> rows) {
    constexpr std::uint64_t kBytesOfValue = 8;
    std::vector<TypeSurvey> surveys(place_.range.width());
    std::size_t width = header.cells.empty() ? 1 : positionOf(header.cells.back()) + 1;
    for (const Row& row : rows) {
      width = std::max(width, positionOf(row.cells.back()) + 1);
      for (const Cell& cell : row.cells) {
        surveys[positionOf(cell)].add(sheet, cell);
        weight_ += cell.kind == Cell::Kind::Text ? sheet.texts[cell.bits].size() + 1 : kBytesOfValue;
      }
    }
    std::vector<std::string> names(width);
    std::size_t headerBytes = 0;
    for (const Cell& cell : header.cells) {
      requireComputed(sheet, header, cell);
      names[positionOf(cell)] = sheet.spell(cell);
      headerBytes += names[positionOf(cell)].size();
      if (headerBytes > kLongestHeader)
        throw Failure(problem("too-large", header.number,
                              "The header is longer than " + groupDigits(kLongestHeader >> 20U) + " MB.",
                              "Set 'range' to start at the row of names, or 'header' to false."));
    }
    names = usableColumnNames(std::move(names));
    for (std::size_t c = 0; c < width; ++c) schema_.push_back(surveys[c].field(names[c]));
  }

  // Gives columns their declared types, and makes sure that reading cannot fail on a cell.
  void checkCells(const Sheet& sheet, std::span<const Row> rows, const ExcelOptions& options) {
    isRead_.assign(schema_.size(), options.declared.empty());
    for (const Field& declared : options.declared) {
      const auto position = findField(schema_, declared.name);
      if (!position || isJson(declared.type)) continue;
      schema_[*position] = declared;
      isRead_[*position] = true;
    }
    std::optional<Diagnostic> firstError;
    for (const Row& row : rows) {
      for (const Cell& cell : row.cells) {
        if (!isRead_[positionOf(cell)]) continue;
        requireComputed(sheet, row, cell);
        if (!options.declared.empty()) requireFit(sheet, row, cell);
        if (cell.kind == Cell::Kind::Error && !firstError && sheet.texts[cell.bits] != "#N/A")
          firstError = problem("error-cell", row.number,
                               "Cell " + sheet.describe({row.number, cell.column}) + " holds the error " +
                                   quote(sheet.texts[cell.bits]) + ".",
                               "Correct it, or set 'errors_as_null' to true.");
      }
    }
    if (!firstError || options.errorsAsNull == true) return;
    if (options.errorsAsNull == false) throw Failure(*firstError);
    firstError->message += " Such cells are read as null.";
    firstError->severity = Severity::Warning;
    firstError->fix = Fix{"Read errors as null"};
    place_.findings.push_back({"errors_as_null", true, true, firstError});
  }

  void requireComputed(const Sheet& sheet, const Row& row, const Cell& cell) const {
    if (cell.kind == Cell::Kind::Uncomputed)
      throw Failure(problem(
          "uncomputed-formula", row.number,
          "The formula in " + sheet.describe({row.number, cell.column}) + " was saved without its result.",
          "Open the file in a spreadsheet program, recalculate and save it. Or leave the column out "
          "with 'columns' or 'range'."));
  }

  void requireFit(const Sheet& sheet, const Row& row, const Cell& cell) const {
    const Field& field = schema_[positionOf(cell)];
    if (!asValueOf(field, sheet, cell))
      throw Failure(problem("wrong-type", row.number,
                            "Cell " + sheet.describe({row.number, cell.column}) + " holds " +
                                quote(sheet.spell(cell)) + ", which is not of the type declared for " +
                                quote(field.name) + ".",
                            "Correct the cell, or declare the column as 'string'."));
  }

  Diagnostic problem(std::string code, std::size_t row, std::string message, std::string remedy) const {
    return {.code = std::move(code),
            .message = std::move(message),
            .remedy = std::move(remedy),
            .data = Location{key_.path.string(), row}};
  }

  SheetCache::Key key_;
  bool hasHeader_;
  TablePlace place_;
  Schema schema_;
  FieldMask isRead_;
  std::uint64_t weight_ = 0;
};

class SheetRowOrigin final : public RowOrigin {
 public:
  SheetRowOrigin(const std::filesystem::path& file, std::span<const Row> rows) : file_(file.string()) {
    for (const Row& row : rows) numbers_.push_back(row.number);
  }
  Location locate(RowId row) const override { return {file_, numbers_.at(row)}; }

 private:
  std::string file_;
  std::vector<std::uint32_t> numbers_;
};

class SheetTable::RowSource final : public Source {
 public:
  RowSource(std::shared_ptr<const SheetTable> table, FieldMask needed, Diagnostic blame)
      : table_(std::move(table)), needed_(std::move(needed)), blame_(std::move(blame)) {}

  std::uint64_t weight() const override { return table_->weight_; }

  std::size_t divide(double expansion) override {
    sheet_ = blaming(blame_, [&] { return parsedSheets().load(table_->key_, Workers(1, {}, {})); });
    rows_ = table_->dataRows(sheet_->rowsIn(table_->place_.range));
    const auto fullRows = static_cast<double>(std::min(kBatchRows, kCellsInBatch / needed_.size()));
    chunkRows_ = std::max(1UZ, static_cast<std::size_t>(fullRows / std::clamp(expansion, 1.0, 64.0)));
    return (rows_.size() + chunkRows_ - 1) / chunkRows_;
  }

  void read(std::size_t chunk, const Emit& emit) const override {
    const std::size_t begin = chunk * chunkRows_;
    const auto rows = std::span(rows_).subspan(begin, std::min(chunkRows_, rows_.size() - begin));
    const Schema& schema = table_->schema_;
    const auto arena = std::make_shared<TextArena>();
    std::vector<Values> columns(schema.size());
    for (std::size_t c = 0; c < schema.size(); ++c)
      if (needed_[c]) columns[c] = Values::nulls(schema[c].type, rows.size());
    for (std::size_t r = 0; r < rows.size(); ++r)
      for (const Cell& cell : rows[r].cells)
        if (const std::size_t c = table_->positionOf(cell); needed_[c] && table_->isRead_[c])
          storeCell(schema[c], *sheet_, cell, columns[c], r, *arena);

    Batch batch{.rowCount = rows.size(),
                .columns = std::vector<Column>(schema.size()),
                .origin = std::make_shared<SheetRowOrigin>(table_->key_.path, rows)};
    for (std::size_t c = 0; c < schema.size(); ++c) {
      if (!needed_[c]) continue;
      if (!std::ranges::contains(columns[c].states, CellState::Null)) columns[c].states.clear();
      if (holdsTexts(schema[c].type)) columns[c].owners = {sheet_, arena};
      batch.columns[c] = Column(std::move(columns[c]));
    }
    emit(std::move(batch));
  }

 private:
  std::shared_ptr<const SheetTable> table_;
  FieldMask needed_;
  Diagnostic blame_;
  std::shared_ptr<const Sheet> sheet_;
  std::vector<Row> rows_;
  std::size_t chunkRows_ = 1;
};

std::shared_ptr<Source> SheetTable::source(FieldMask needed, Diagnostic blame) const {
  return std::make_shared<RowSource>(std::static_pointer_cast<const SheetTable>(shared_from_this()),
                                     std::move(needed), std::move(blame));
}

}  // namespace
}  // namespace excel

TableFactory excelTables(ExcelOptions options) {
  return [options = std::move(options)](const TableOpening& opening) {
    return std::make_shared<const excel::SheetTable>(opening, options);
  };
}

}  // namespace tenon
