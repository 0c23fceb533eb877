#include <stdexcept>

#include "core/base/wording.hpp"
#include "core/io/csv/csv.hpp"
#include "core/io/csv/csv_late_doubts.hpp"
#include "core/io/csv/csv_odd_rows.hpp"
#include "core/io/csv/csv_plan.hpp"
#include "core/io/csv/csv_redelimit.hpp"
#include "core/io/csv/csv_tokenizer.hpp"

namespace tenon {
namespace {

TextReader::Layout layoutOf(const CsvPlan& plan) {
  Survey survey{plan.header.names};
  for (const ColumnRule& rule : plan.columns) survey.kinds.push_back(rule.firstKinds());
  return {.dataStart = plan.header.dataStart,
          .columns = std::move(survey),
          .unnamedCount = plan.header.unnamedCount,
          .findings = plan.findings,
          .guessWindow = plan.guessWindow};
}

class CsvReader final : public TextReader {
 public:
  explicit CsvReader(CsvPlan plan) : TextReader(layoutOf(plan)), plan_(std::move(plan)) {}

  std::vector<Finding> findings(const Survey& /*survey*/) const override { return lateDoubts_.findings(); }

  Batch parse(Chunk chunk, Survey& survey, const FieldMask* needed) const override {
    leaveOutFooter(chunk);
    const auto readAgain = [&] {
      return chunk.file->read(chunk.offset, chunk.offset + chunk.end - chunk.begin);
    };
    bool maySwallowRows = false;
    const std::shared_ptr<Cells> bare = tokenizeBare(chunk);
    const std::shared_ptr<Cells> cells = bare ? bare : tokenize(chunk, maySwallowRows);
    // A run has given its warnings already, so it must start again to give this one.
    if (maySwallowRows && lateDoubts_.inspectQuotes(readAgain()) && needed != nullptr) throw Surprise();
    // A decimal comma would need quotes among commas, so it has to become a point first.
    const bool hasDecimalCommas = plan_.columns[0].numbers.decimal == ',';
    const char delimiter = hasDecimalCommas ? cells->delimiter : ',';
    if ((plan_.hasNeedlessQuotes && !bare) || delimiter != cells->delimiter)
      redelimit(*cells, delimiter, columnCount_);

    Batch batch{.rowCount = cells->rowCount, .columns = std::vector<Column>(columnCount_)};
    PlainKinds plainKinds(*cells, plan_.columns[0].numbers.decimal);
    try {
      for (std::size_t c = 0; c < columnCount_; ++c) {
        if (needed != nullptr && !(*needed)[c]) continue;
        const Type before = typeOfKinds(survey.kinds[c]);
        batch.columns[c] = readCsvColumn(cells, plainKinds, c, plan_.columns[c], survey.kinds[c]);
        if (const Type now = typeOfKinds(survey.kinds[c]); now != before && lateDoubts_.isSurprising(c, now))
          lateDoubts_.inspect(readAgain(), c);
      }
    } catch (const MisfitCell& misfit) {
      throw wrongType(misfit, readAgain());
    }
    if (hasDecimalCommas) redelimit(*cells, ',', columnCount_);
    return batch;
  }

  std::vector<std::size_t> rowStarts(std::string_view text) const override {
    std::vector<std::size_t> starts;
    for (CsvRecord record; readNextRecord(text, dialect_, record);)
      if (!record.isBlank(columnCount_)) starts.push_back(record.begin);
    return starts;
  }

  std::size_t guessRowStart(std::string_view text) const override {
    return likelyRowStart(text, dialect_.delimiter, plan_.newline);
  }

 private:
  void leaveOutFooter(Chunk& chunk) const {
    if (plan_.dataEnd == chunk.file->size() || chunk.offset + chunk.text().size() < plan_.dataEnd) return;
    chunk.end = chunk.begin + (plan_.dataEnd - std::min(plan_.dataEnd, chunk.offset));
    chunk.endIsGuessed = false;
  }

  // Null unless the file quotes cells needlessly, and all of this chunk's can do without.
  std::shared_ptr<Cells> tokenizeBare(const Chunk& chunk) const {
    if (!plan_.hasNeedlessQuotes || !dialect_.hasQuotes || dialect_.skipsSpaces ||
        !dialect_.comment.empty() || chunk.text().empty())
      return nullptr;
    auto cells = std::make_shared<Cells>(Cells{.delimiter = dialect_.delimiter});
    return tokenizeWithoutQuotes(*cells, chunk.text(), columnCount_) ? cells : nullptr;
  }

  // Takes the chunk's bytes.
  std::shared_ptr<Cells> tokenize(Chunk& chunk, bool& maySwallowRows) const {
    const bool mayBeRegular = !dialect_.skipsSpaces && (dialect_.hasQuotes || !chunk.text().contains('"'));
    auto cells =
        std::make_shared<Cells>(Cells{.delimiter = dialect_.delimiter, .text = std::move(chunk.bytes)});
    bool spansLines = false;
    if (mayBeRegular && tokenizeCsv(*cells, chunk.begin, chunk.end, columnCount_, &spansLines) &&
        !hasComments(*cells)) {
      maySwallowRows = spansLines && lateDoubts_.watchesQuotes(chunk.offset) && hasSwallowedRows(*cells);
      return cells;
    }
    chunk.bytes = std::move(cells->text);
    if (plan_.isCommentGuessed) requireOnlyRemarks(chunk);
    cells->text = regularise(chunk, dialect_, columnCount_);
    if (!tokenizeCsv(*cells, 0, cells->text.size(), columnCount_, &spansLines))
      throw std::logic_error("a regularised chunk of CSV did not tokenize");
    maySwallowRows = spansLines && lateDoubts_.watchesQuotes(chunk.offset);
    return cells;
  }

  bool hasSwallowedRows(const Cells& cells) const {
    for (std::size_t row = 0; row < cells.rowCount; ++row) {
      const std::uint32_t* marks = &cells.marks[row * cells.stride];
      if (countSwallowedRows({cells.text.data() + marks[0], marks[cells.stride] - marks[0]}, plan_.header) >
          0)
        return true;
    }
    return false;
  }

  bool hasComments(const Cells& cells) const {
    for (std::size_t row = 0; !dialect_.comment.empty() && row < cells.rowCount; ++row)
      if (cells.text[cells.marks[row * cells.stride]] == dialect_.comment[0]) return true;
    return false;
  }

  void requireOnlyRemarks(const Chunk& chunk) const {
    const std::string_view text = chunk.text();
    const CsvDialect uncommented{.delimiter = dialect_.delimiter, .hasQuotes = dialect_.hasQuotes};
    for (CsvRecord record; record.end < text.size();) {
      const bool isComment = text.substr(record.end).starts_with(dialect_.comment);
      readNextRecord(isComment ? text.substr(0, pastLine(text, record.end)) : text,
                     isComment ? uncommented : dialect_, record);
      if (isComment && record.flaw == CsvRecord::Flaw::None && !isRemark(record, columnCount_))
        throw chunk.fault(
            record.begin, "unclear-comment",
            quoteLine(text, record) +
                " looks like a row, but the earlier lines that start with '#' were comments.",
            "To skip all such lines, set \"comment: '#'\". To read them as rows, set \"comment: ''\".");
    }
  }

  Failure wrongType(const MisfitCell& misfit, const Chunk& chunk) const {
    CsvRecord record{.end = rowStarts(chunk.text()).at(misfit.row)};
    readNextRecord(chunk.text(), dialect_, record);
    const std::string_view cell = record.cells.at(misfit.column);
    return chunk.fault(static_cast<std::size_t>(cell.data() - chunk.text().data()), "wrong-type",
                       "The column " + quote(plan_.header.names[misfit.column]) + " is declared as " +
                           std::string(typeName(typeOfKinds(plan_.columns[misfit.column].firstKinds()))) +
                           ", but this cell is " + quote(dialect_.textOf(cell)) + ".",
                       "Correct the cell, list it under 'na_values', set 'decimal' or 'thousands', or "
                       "declare the column as 'string'.");
  }

  CsvPlan plan_;
  CsvDialect dialect_ = plan_.header.dialect;
  std::size_t columnCount_ = plan_.columns.size();
  mutable LateDoubts lateDoubts_{plan_};
};

}  // namespace

std::shared_ptr<const TextReader> makeCsvReader(const TextFile& file, const CsvOptions& options) {
  return std::make_shared<CsvReader>(planCsv(file, options));
}

}  // namespace tenon
