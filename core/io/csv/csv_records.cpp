#include "core/io/csv/csv_records.hpp"

#include <algorithm>

#include "core/base/wording.hpp"
#include "core/io/text/byte_scan.hpp"
#include "core/io/text/text_reader.hpp"
#include "core/table/cells.hpp"

namespace tenon {
namespace {

// Padding short rows makes a chunk grow; this stops a very wide header over tiny rows from filling memory.
constexpr std::size_t kLargestRegularChunk = 4 * kLongestRow;

// The position after the quote that closes the one at `at`, or npos.
std::size_t pastClosingQuote(std::string_view text, std::size_t at) {
  while (at < text.size() && text[at] == '"') {
    at = text.find('"', at + 1);
    if (at == std::string_view::npos) return at;
    ++at;
  }
  return at;
}

std::size_t nextSeparator(std::string_view text, std::size_t at, char delimiter) {
  for (; at + 16 <= text.size(); at += 16) {
    const scan::Vector bytes = scan::load(&text[at]);
    const auto breaks = scan::hn::Or(scan::equal(bytes, '\n'), scan::equal(bytes, '\r'));
    if (const std::uint64_t found = scan::bits(scan::hn::Or(breaks, scan::equal(bytes, delimiter)));
        found != 0)
      return at + std::countr_zero(found);
  }
  while (at < text.size() && text[at] != delimiter && text[at] != '\n' && text[at] != '\r') ++at;
  return at;
}

Failure tooManyCells(const CsvRecord& record, const Chunk& chunk, char delimiter, std::size_t columnCount) {
  return chunk.fault(static_cast<std::size_t>(record.cells[columnCount].data() - chunk.text().data()),
                     "malformed-row",
                     "This row has " + countOf(record.cells.size(), "cell") + ", but the table has " +
                         countOf(columnCount, "column") + ".",
                     "Put quotes around any cell that holds " + quote({&delimiter, 1}) +
                         ". If the columns are wrong, set 'skiprows', 'delimiter' or 'names'." +
                         (columnCount == 1 && delimiter == ','
                              ? " For one column of numbers such as 1,5, set \"decimal: ','\"."
                              : ""));
}

}  // namespace

bool CsvRecord::isBlank(std::size_t columnCount) const {
  if (cells.size() == 1 && columnCount > 1)
    return cells[0].find_first_not_of(" \t") == std::string_view::npos;
  return std::ranges::all_of(cells, [](std::string_view cell) { return cell.empty(); });
}

std::size_t CsvRecord::filledCount() const {
  std::size_t count = 0;
  for (std::size_t c = 0; c < cells.size(); ++c) count += content(c).empty() ? 0 : 1;
  return count;
}

std::string_view CsvRecord::content(std::size_t column) const {
  if (column >= cells.size() || cells[column] == "\"") return {};
  return withoutSpaces(withoutQuotes(cells[column]));
}

std::size_t likelyRowStart(std::string_view text, char delimiter, char newline) {
  const auto isEdge = [&](char c) { return c == delimiter || c == '"' || c == '\n' || c == '\r'; };
  bool isInside = false;
  for (std::size_t at = text.find('"');; at = text.find('"', at + 1), isInside = !isInside) {
    if (at >= text.size() - 1) return 0;
    const bool mayClose = isEdge(text[at + 1]);
    if (mayClose == (at == 0 || isEdge(text[at - 1]))) continue;
    if (mayClose == isInside) return 0;
    break;
  }
  isInside = true;
  for (std::size_t at = 0; at < text.size(); ++at) {
    isInside ^= text[at] == '"';
    if (text[at] == newline && !isInside) return at + 1;
  }
  return 0;
}

std::size_t pastLine(std::string_view text, std::size_t at) {
  while (at < text.size() && text[at] != '\n' && text[at] != '\r') ++at;
  return std::min(text.size(), at + (text.substr(at).starts_with("\r\n") ? 2 : 1));
}

std::string_view withoutSpaces(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
  while (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
  return text;
}

std::string unquotedCell(std::string_view cell) {
  if (!cell.starts_with('"')) return std::string(cell);
  std::string text;
  for (std::size_t at = 1; at + 1 < cell.size(); at += cell[at] == '"' ? 2 : 1) text += cell[at];
  return text;
}

std::string CsvDialect::textOf(std::string_view cell) const {
  return hasQuotes ? unquotedCell(cell) : std::string(cell);
}

std::string quoteLine(std::string_view text, const CsvRecord& record) {
  return quote(text.substr(record.begin, text.find_first_of("\r\n", record.begin) - record.begin));
}

bool readNextRecord(std::string_view text, const CsvDialect& dialect, CsvRecord& record) {
  const char delimiter = dialect.delimiter;
  while (!dialect.comment.empty() && text.substr(record.end).starts_with(dialect.comment))
    record.end = pastLine(text, record.end);
  std::size_t at = record.begin = record.end;
  if (at >= text.size()) return false;
  record.cells.clear();
  record.flaw = CsvRecord::Flaw::None;
  const auto noteFlaw = [&](CsvRecord::Flaw flaw, std::size_t cell) {
    if (record.flaw != CsvRecord::Flaw::None) return;
    record.flaw = flaw;
    record.flawAt = cell;
  };

  for (;; ++at) {
    while (dialect.skipsSpaces && at < text.size() && text[at] == ' ') ++at;
    const std::size_t cell = at;
    if (dialect.hasQuotes) at = pastClosingQuote(text, cell);
    if (at == std::string_view::npos) {
      noteFlaw(CsvRecord::Flaw::UnclosedQuote, cell);
      at = text.size();
    }
    const std::size_t quotedEnd = at;
    at = nextSeparator(text, at, delimiter);
    const bool isQuoted = quotedEnd > cell;
    if (isQuoted && text.find_first_not_of(' ', quotedEnd) < at)
      noteFlaw(CsvRecord::Flaw::TextAfterQuote, cell);
    record.cells.emplace_back(text.data() + cell, (isQuoted ? quotedEnd : at) - cell);
    if (at == text.size() || text[at] != delimiter) break;
  }
  record.end = pastLine(text, at);
  return true;
}

void requireSound(const CsvRecord& record, const Chunk& chunk) {
  if (record.flaw == CsvRecord::Flaw::None) return;
  if (record.flaw == CsvRecord::Flaw::UnclosedQuote && chunk.endIsGuessed) throw Surprise();
  throw chunk.fault(record.flawAt, "malformed-row",
                    record.flaw == CsvRecord::Flaw::UnclosedQuote
                        ? "The quote that opens here is never closed."
                        : "The cell that opens with a quote here has more text after its closing quote.",
                    "Close the quote at the end of the cell, and write a quote inside the cell twice (\"\"). "
                    "If quotes are plain text in this file, set 'quoting: none'.");
}

Buffer<char> regularise(const Chunk& chunk, const CsvDialect& dialect, std::size_t columnCount) {
  const char delimiter = dialect.delimiter;
  Buffer<char> out;
  out.reserve(chunk.text().size());
  for (CsvRecord record; readNextRecord(chunk.text(), dialect, record);) {
    requireSound(record, chunk);
    if (record.isBlank(columnCount)) continue;
    for (std::size_t c = columnCount; c < record.cells.size(); ++c)
      if (!record.cells[c].empty() && !dialect.textOf(record.cells[c]).empty())
        throw tooManyCells(record, chunk, delimiter, columnCount);
    if (out.size() > kLargestRegularChunk)
      throw chunk.fault(record.begin, "malformed-row", "The rows here have far fewer cells than the header.",
                        "If the header is wrong, set 'skiprows' or 'delimiter'.");

    record.cells.resize(columnCount);
    // Its only quotes may have been in a spare cell, and it must not turn into a blank row.
    if (std::ranges::all_of(record.cells, &std::string_view::empty)) out.append("\"\"", 2);
    for (const std::string_view cell : record.cells) {
      if ((!cell.starts_with('"') || !dialect.hasQuotes) && cell.contains('"'))
        appendQuoted(out, cell);
      else
        out.append(cell.data(), cell.size());
      out.append(delimiter);
    }
    out.end()[-1] = '\n';
  }
  return out;
}

void appendQuoted(Buffer<char>& out, std::string_view text) {
  out.append('"');
  for (std::size_t found = text.find('"'); found != std::string_view::npos; found = text.find('"')) {
    out.append(text.data(), found + 1);
    out.append('"');
    text.remove_prefix(found + 1);
  }
  out.append(text.data(), text.size());
  out.append('"');
}

}  // namespace tenon
