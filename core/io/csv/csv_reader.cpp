#include <stdexcept>

#include "core/base/wording.hpp"
#include "core/io/csv/csv.hpp"
#include "core/io/csv/csv_kinds.hpp"
#include "core/io/csv/csv_records.hpp"
#include "core/io/csv/csv_tokenizer.hpp"
#include "core/io/text/byte_scan.hpp"

namespace tenon {
namespace {

// Stops at the first text, since nothing can change the column's type after that.
CellKinds kindsInColumn(const Cells& cells, std::size_t column) {
  Selection unsettled;
  CellKinds kinds = settlePlainCells(cells, column, unsettled.rows);
  for (const std::string_view cell : cellTexts(cells, {column, column}, &unsettled)) {
    CellKind kind = plainNumberKind(withoutQuotes(cell));
    if (kind == kEmptyCell) kind = classifyCell(withoutQuotes(cell));
    if (kind == kTextCell) return kTextCell;
    kinds |= kind;
  }
  return kinds;
}

std::vector<Finding> findingsOf(const CsvHeader& header, const TextFile& file) {
  std::vector<Finding> findings{{"delimiter", std::string(1, header.delimiter), header.delimiter == ','}};
  if (const std::size_t count = header.titleLines; count > 0)
    findings.push_back({.option = "skiprows",
                        .value = static_cast<std::int64_t>(count),
                        .doubt = Diagnostic{.code = "title-lines",
                                            .message = "This line was taken as the header, and the " +
                                                       countOf(count, "line") + " above it as a title.",
                                            .remedy = "If that is right, say so with 'skiprows: " +
                                                      std::to_string(count) + "'.",
                                            .fix = Fix{"Skip " + countOf(count, "line")},
                                            .severity = Severity::Warning,
                                            .data = Location{file.path().string(), count + 1, 1}}});
  return findings;
}

class CsvReader final : public TextReader {
 public:
  CsvReader(const CsvHeader& header, const TextFile& file)
      : TextReader({header.dataStart,
                    {header.names, std::vector<CellKinds>(header.names.size())},
                    true,
                    header.unnamedCount,
                    findingsOf(header, file)}),
        delimiter_(header.delimiter),
        skipsSpaces_(header.skipsSpaces),
        columnCount_(header.names.size()) {}

  Batch parse(Chunk chunk, Survey& survey, const FieldMask* needed) const override {
    const std::shared_ptr<const Cells> cells = tokenize(std::move(chunk));
    Batch batch{.rowCount = cells->rowCount, .columns = std::vector<Column>(columnCount_)};
    for (std::size_t c = 0; c < columnCount_; ++c) {
      if (needed != nullptr && !(*needed)[c]) continue;
      const CellKinds here =
          (survey.kinds[c] & kTextCell) != 0 ? CellKinds{kTextCell} : kindsInColumn(*cells, c);
      survey.kinds[c] |= here;
      const Type type = typeOfKinds(survey.kinds[c]);
      batch.columns[c] = Column(type, {cells, c, type == Type::Text || (here & kNullWordCell) == 0});
    }
    return batch;
  }

  std::vector<std::size_t> rowStarts(std::string_view text) const override {
    std::vector<std::size_t> starts;
    for (CsvRecord record{skipsSpaces_}; readNextRecord(text, delimiter_, record);)
      if (!record.isBlank(columnCount_)) starts.push_back(record.begin);
    return starts;
  }

 private:
  std::shared_ptr<const Cells> tokenize(Chunk chunk) const {
    auto cells = std::make_shared<Cells>(Cells{.delimiter = delimiter_, .text = std::move(chunk.bytes)});
    if (!skipsSpaces_ && tokenizeCsv(*cells, chunk.begin, chunk.end, columnCount_)) return cells;
    chunk.bytes = std::move(cells->text);
    cells->text = regularise(chunk, delimiter_, skipsSpaces_, columnCount_);
    if (!tokenizeCsv(*cells, 0, cells->text.size(), columnCount_))
      throw std::logic_error("a regularised chunk of CSV did not tokenize");
    return cells;
  }

  char delimiter_;
  bool skipsSpaces_;
  std::size_t columnCount_;
};

}  // namespace

std::shared_ptr<const TextReader> makeCsvReader(const TextFile& file, const CsvOptions& options) {
  return std::make_shared<CsvReader>(findCsvHeader(file, options), file);
}

}  // namespace tenon
