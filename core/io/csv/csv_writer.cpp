#include <stdexcept>

#include "core/base/vector_clones.hpp"
#include "core/io/csv/csv.hpp"
#include "core/io/csv/csv_records.hpp"
#include "core/io/csv/csv_redelimit.hpp"
#include "core/io/csv/csv_tokenizer.hpp"
#include "core/io/text/byte_scan.hpp"
#include "core/io/text/held_texts.hpp"

namespace tenon {
namespace {

TENON_VECTOR_CLONES std::size_t shortestOf(std::span<const std::string_view> texts) {
  std::size_t shortest = std::string_view::npos;
  for (const std::string_view& text : texts) shortest = std::min(shortest, text.size());
  return shortest;
}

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
    std::vector<Strand> strands = strandsOf(batch, arena, decoded, &held_);
    markEmptyRows(strands, batch.columns.size(), arena);
    weave(strands, batch.rowCount, newline_, out);
  }

  std::vector<Strand> strandsOf(const Batch& batch, TextArena& arena, std::vector<SharedValues>& decoded,
                                HeldTexts* held) const {
    std::vector<Strand> strands;
    for (std::span<const Column> left = batch.columns; !left.empty();) {
      const std::span run = left.first(held != nullptr ? HeldTexts::runLength(left) : 0);
      Buffer<std::string_view> texts = run.empty() ? Buffer<std::string_view>() : held->textsOf(run);
      const auto add = [&](Buffer<std::string_view> cells) {
        strands.emplace_back(delimiters_.substr(0, strands.empty() ? 0 : 1), std::move(cells));
      };
      if (!texts.empty()) {
        add(std::move(texts));
        left = left.subspan(run.size());
        continue;
      }
      const std::size_t remaining = left.size() - std::max<std::size_t>(run.size(), 1);
      while (left.size() > remaining) add(takeCells(left, arena, decoded));
    }
    return strands;
  }

  // Of the first column, and of those after it that are one run of bytes with it.
  Buffer<std::string_view> takeCells(std::span<const Column>& columns, TextArena& arena,
                                     std::vector<SharedValues>& decoded) const {
    const Column& first = columns[0];
    std::size_t count = 1;
    while (isVerbatim(first) && count < columns.size() && continuesRun(columns[count - 1], columns[count]) &&
           isVerbatim(columns[count]))
      ++count;
    columns = columns.subspan(count);
    if (isVerbatim(first)) {
      const Spelled& spelled = *first.spelled();
      return cellTexts(*spelled.cells, {spelled.index, spelled.index + count - 1}, first.selection().get(),
                       delimiters_.substr(0, count - 1));
    }
    if (!holdsTexts(first.type())) return scalarTexts(first, kNoText, arena, Syntax::Csv);
    Buffer<std::string_view> texts = decoded.emplace_back(first.values())->texts;
    for (std::string_view& text : texts) text = asCell(text, ',', arena);
    return texts;
  }

  // Readers skip a line with nothing but separators, so a row of nulls starts with `""`.
  static void markEmptyRows(std::span<Strand> strands, std::size_t columnCount, TextArena& arena) {
    Buffer<std::string_view>& firsts = strands[0].texts;
    if (shortestOf(firsts) >= columnCount) return;
    for (std::size_t row = 0; row < firsts.size(); ++row) {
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
  mutable HeldTexts held_{[this](const Batch& table, TextArena& arena, std::vector<SharedValues>& decoded) {
    return strandsOf(table, arena, decoded, nullptr);
  }};
};

}  // namespace

std::shared_ptr<const RowWriter> makeCsvWriter(const Schema& schema, char delimiter) {
  return std::make_shared<CsvWriter>(schema, delimiter);
}

}  // namespace tenon
