#include <stdexcept>

#include "core/io/csv/csv.hpp"
#include "core/io/csv/csv_records.hpp"
#include "core/io/csv/csv_redelimit.hpp"
#include "core/io/csv/csv_tokenizer.hpp"
#include "core/io/text/byte_scan.hpp"

namespace tenon {
namespace {

class CsvWriter final : public RowWriter {
 public:
  CsvWriter(const Schema& schema, char delimiter)
      : delimiter_(delimiter), delimiters_(literals_.copy(std::string(schema.size(), ','))) {
    for (const Field& field : schema) {
      if (&field != schema.data()) header_ += delimiter;
      header_ += asCell(literals_.copy(field.name), delimiter, literals_);
    }
    header_ += '\n';
  }

  std::string header() const override { return header_; }

  void render(const Batch& batch, Buffer<char>& out) const override {
    if (delimiter_ == ',') return renderWithCommas(batch, out);
    Cells lines;
    renderWithCommas(batch, lines.text);
    if (!tokenizeCsv(lines, 0, lines.text.size(), batch.columns.size()))
      throw std::logic_error("written CSV did not tokenize");
    redelimit(lines, delimiter_, batch.columns.size());
    out.append(lines.text.data(), lines.text.size());
  }

 private:
  void renderWithCommas(const Batch& batch, Buffer<char>& out) const {
    TextArena arena;
    std::vector<SharedValues> decoded;
    std::vector<Strand> strands;
    const std::vector<Column>& columns = batch.columns;
    for (std::size_t c = 0; c < columns.size(); ++c) {
      Strand& strand = strands.emplace_back(delimiters_.substr(0, c == 0 ? 0 : 1));
      if (isVerbatim(columns[c])) {
        const std::size_t first = c;
        while (c + 1 < columns.size() && continuesRun(columns[c], columns[c + 1]) &&
               isVerbatim(columns[c + 1]))
          ++c;
        const Spelled& last = *columns[c].spelled();
        strand.texts = cellTexts(*last.cells, {last.index - (c - first), last.index},
                                 columns[c].selection().get(), delimiters_.substr(0, c - first));
      } else if (holdsTexts(columns[c].type())) {
        strand.texts = decoded.emplace_back(columns[c].values())->texts;
        for (std::string_view& text : strand.texts) text = asCell(text, ',', arena);
      } else {
        strand.texts = scalarTexts(columns[c], kNoText, arena, Syntax::Csv);
      }
    }
    markEmptyRows(strands, columns.size(), arena);
    weave(strands, batch.rowCount, newline_, out);
  }

  // Readers skip a line with nothing but separators, so a row of nulls starts with `""`.
  static void markEmptyRows(std::span<Strand> strands, std::size_t columnCount, TextArena& arena) {
    Buffer<std::string_view>& firsts = strands[0].texts;
    for (std::size_t row = 0; row < firsts.size(); ++row) {
      if (firsts[row].size() >= columnCount) [[likely]]
        continue;
      std::size_t size = 0;
      for (auto strand = strands.begin(); strand != strands.end() && size < columnCount; ++strand)
        size += strand->texts[row].size() + strand->lead.size();
      if (size < columnCount) firsts[row] = arena.copy("\"\"" + std::string(firsts[row]));
    }
  }

  static bool isVerbatim(const Column& column) {
    const Spelled* spelled = column.spelled();
    return spelled != nullptr && spelled->verbatim && spelled->cells->syntax == Syntax::Csv;
  }

  static std::string_view asCell(std::string_view text, char delimiter, TextArena& arena) {
    const bool needsQuotes = scan::anyByte(text, [delimiter](scan::Vector bytes) {
      return scan::hn::Or(scan::hn::Or(scan::equal(bytes, delimiter), scan::equal(bytes, '"')),
                          scan::hn::Or(scan::equal(bytes, '\n'), scan::equal(bytes, '\r')));
    });
    if (!needsQuotes) return text;
    Buffer<char> quoted;
    quoted.reserve(2 * text.size() + 2);
    appendQuoted(quoted, text);
    return arena.copy({quoted.data(), quoted.size()});
  }

  char delimiter_;
  TextArena literals_;
  std::string_view delimiters_;
  std::string_view newline_ = literals_.copy("\n");
  std::string header_;
};

}  // namespace

std::shared_ptr<const RowWriter> makeCsvWriter(const Schema& schema, char delimiter) {
  return std::make_shared<CsvWriter>(schema, delimiter);
}

}  // namespace tenon
