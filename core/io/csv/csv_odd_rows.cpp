#include "core/io/csv/csv_odd_rows.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "core/base/character_classes.hpp"
#include "core/base/wording.hpp"
#include "core/io/csv/csv_numbers.hpp"
#include "core/io/totals.hpp"
#include "core/table/number_parsing.hpp"
#include "core/table/spelling.hpp"

namespace tenon {
namespace {

constexpr std::size_t kMostFooterLines = 8;
constexpr std::uint64_t kFooterBytes = 1U << 14U;
// Enough to tell what a column usually holds.
constexpr std::size_t kTellingRows = 100;

// DOS ends a text file with it.
constexpr std::string_view kControlZ = "\x1a";

// Before the style of a file's numbers is known, any usual one will do.
std::optional<double> amountIn(std::string_view content, char delimiter) {
  std::array styles{NumberStyle{'.', ","}, NumberStyle{',', "."}};
  if (delimiter == ';') std::swap(styles[0], styles[1]);
  for (const NumberStyle& style : styles)
    if (const auto plain = inPlainStyle(content, style); plain && isNumberCell(*plain))
      return parseAnyDouble(*plain);
  return std::nullopt;
}

bool isAnyNumber(std::string_view content) { return amountIn(content, ',').has_value(); }
bool isWording(std::string_view content) {
  return classifyCell(content) == kTextCell && !isAsciiDigit(content[0]) && !isAnyNumber(content);
}

// Whether numbers fill the column, leaving aside the last row, which may be a footer.
bool holdsNumbers(std::span<const CsvRecord> rows, std::size_t column) {
  std::size_t count = 0;
  for (const CsvRecord& row :
       rows.first(std::min(rows.size() > 2 ? rows.size() - 1 : rows.size(), kTellingRows))) {
    const std::string_view content = row.content(column);
    if (isAnyNumber(content))
      ++count;
    else if (classifyCell(content) == kTextCell)
      return false;
  }
  return count > 0;
}

bool isEndMark(const CsvRecord& line) {
  return line.cells.size() == 1 && (isFence(line.cells[0]) || line.cells[0] == kControlZ);
}

std::string titleOfSkipping(std::size_t lineCount) {
  return "Skip the last " + (lineCount == 1 ? "line" : countOf(lineCount, "line"));
}

class FooterFinder {
 public:
  FooterFinder(const CsvSample& sample, const CsvHeader& header) : sample_(sample), header_(header) {}

  Finding find() const {
    const TextFile& file = *sample_.chunk.file;
    const Chunk tail = file.read(
        std::max(sample_.chunk.offset, file.size() - std::min(file.size(), kFooterBytes)), file.size());
    const std::vector<CsvRecord> lines = lastLines(tail);
    const auto isBlank = [&](std::size_t l) { return lines[l].isBlank(header_.names.size()); };
    Finding finding{"skipfooter", std::int64_t{0}, true};
    for (std::size_t l = 0, notes = 0; l < lines.size(); ++l) {
      const CsvRecord& line = lines[l];
      const std::string count = std::to_string(l + 1);
      const auto doubt = [&](const std::string& message, const std::string& remedy, const std::string& fix) {
        return csvDoubt("footer-lines", file.locate(tail.offset + line.begin), message, remedy, fix);
      };
      if (isBlank(l)) continue;
      if (line.flaw != CsvRecord::Flaw::None) break;
      if (notes == 0 && isEndMark(line)) {
        finding = {"skipfooter", static_cast<std::int64_t>(l + 1)};
        continue;
      }
      const std::string quoted = quoteLine(tail.text(), line);
      if (l == 0 && line.cells.back().ends_with(kControlZ))
        finding.doubt = doubt(quoted + " ends in Ctrl-Z, which is read as part of its last cell.",
                              "Delete that character. To keep it, set 'skipfooter: 0'.", {});
      const Verdict total = judgeTotal(line, tail.offset + line.begin);
      const bool isNote = total == Verdict::Row && couldBeNote(line);
      if (total == Verdict::Row && !isNote) break;
      if (total == Verdict::Footer ||
          (isNote && l + 1 < lines.size() && isBlank(l + 1) && !isDoubleSpaced())) {
        finding = {"skipfooter", static_cast<std::int64_t>(l + 1), false,
                   doubt(std::string("The table was taken to end above the ") +
                             (isNote ? "note " : "total ") + quoted + ".",
                         "If that is right, say so with 'skipfooter: " + count +
                             "'. To read it as a row, set 'skipfooter: 0'.",
                         titleOfSkipping(l + 1))};
      } else if (!isNote || line.content(0).contains(' ')) {
        finding.doubt =
            doubt(quoted + " is read as a row, but it looks like a " + (isNote ? "note." : "total."),
                  "To leave it out, set 'skipfooter: " + count + "'. To keep it, set 'skipfooter: 0'.", {});
      }
      if (!isNote) break;
      ++notes;
    }
    return finding;
  }

 private:
  enum class Verdict : std::uint8_t { Row, Unsure, Footer };

  // Last first, each read as a record of its own. None if a cell may span them.
  std::vector<CsvRecord> lastLines(const Chunk& tail) const {
    std::vector<CsvRecord> lines;
    const std::string_view text = tail.text();
    std::vector<std::size_t> starts;
    for (std::size_t at = 0; at < text.size(); at = pastLine(text, at)) starts.push_back(at);
    for (std::size_t end = text.size(); starts.size() > 1 && lines.size() < kMostFooterLines;
         starts.pop_back()) {
      CsvRecord line{.end = starts.back()};
      if (!readNextRecord(text.substr(0, end), header_.dialect, line)) line.cells = {};
      if (std::ranges::count(text.substr(starts.back(), end - starts.back()), '"') % 2 != 0) break;
      end = starts.back();
      lines.push_back(std::move(line));
    }
    return lines;
  }

  bool isDoubleSpaced() const {
    return sample_.rows.size() > 2 && sample_.rows[0].end < sample_.rows[1].begin;
  }

  bool couldBeNote(const CsvRecord& line) const {
    if (header_.names.size() < 2 || sample_.rows.empty() || sample_.rows[0].filledCount() < 2) return false;
    return line.filledCount() == 1 && !line.content(0).empty() && isWording(line.content(0)) &&
           (line.cells.size() == 1 || line.content(0).contains(' '));
  }

  Verdict judgeTotal(const CsvRecord& line, std::uint64_t offset) const {
    bool hasLabel = false;
    bool hasSum = false;
    for (std::size_t c = 0; c < std::min(line.cells.size(), header_.names.size()); ++c) {
      const std::string_view content = line.content(c);
      if (isTotalLabel(content))
        hasLabel = true;
      else if (!content.empty() && !isAnyNumber(content))
        return Verdict::Row;
    }
    if (!hasLabel && !line.content(0).empty()) return Verdict::Row;
    for (std::size_t c = 0; c < std::min(line.cells.size(), header_.names.size()) && !hasSum; ++c)
      hasSum = isSum(line, c, offset);
    if (hasLabel && hasSum) return Verdict::Footer;
    return hasLabel || (hasSum && sample_.isWhole) ? Verdict::Unsure : Verdict::Row;
  }

  // Of a large file only the start is known, whose sum a total must pass.
  bool isSum(const CsvRecord& line, std::size_t column, std::uint64_t offset) const {
    const char delimiter = header_.dialect.delimiter;
    const std::optional<double> total = amountIn(line.content(column), delimiter);
    if (!total) return false;
    double sum = 0;
    std::size_t count = 0;
    for (const CsvRecord& row : sample_.rows) {
      const auto amount = amountIn(row.content(column), delimiter);
      if (!amount || sample_.chunk.offset + row.begin >= offset) continue;
      sum += *amount;
      ++count;
    }
    return count > 1 && (sample_.isWhole ? matchesSum(*total, sum) : sum != 0 && *total / sum > 1);
  }

  const CsvSample& sample_;
  const CsvHeader& header_;
};

bool isYear(std::string_view name) {
  return name.size() == 4 && name >= "1800" && name < "2200" && isNumberCell(name);
}

// Such as two dates or two times: figures with the same marks between their digits.
bool areSpelledAlike(std::string_view a, std::string_view b) {
  const auto marks = std::views::filter(std::not_fn(isAsciiDigit));
  return isFigure(a) && isFigure(b) && !isAnyNumber(a) && std::ranges::equal(a | marks, b | marks);
}

bool headerCouldBeRow(const CsvSample& sample, const CsvHeader& header) {
  bool hasValue = false;
  for (std::size_t c = 0; c < header.written.size() && !sample.rows.empty(); ++c) {
    const std::string& name = header.written[c];
    if (name.empty()) continue;
    const bool isAboveNumbers = holdsNumbers(sample.rows, c);
    if (isAboveNumbers && isWording(name)) return false;
    hasValue |= isAboveNumbers ? isAnyNumber(name) && !isYear(name)
                               : areSpelledAlike(name, sample.rows[0].content(c));
  }
  return hasValue;
}

// Words alone, between a blank line and a row with a number.
bool startsAnotherTable(std::span<const CsvRecord> rows, std::size_t r) {
  if (r == 0 || r + 1 == rows.size() || rows[r - 1].end == rows[r].begin || rows[r].end < rows[r + 1].begin)
    return false;
  const auto columns = std::views::iota(0UZ, rows[r].cells.size());
  return columns.size() > 1 &&
         std::ranges::all_of(columns, [&](std::size_t c) { return isWording(rows[r].content(c)); }) &&
         std::ranges::any_of(columns, [&](std::size_t c) { return isAnyNumber(rows[r + 1].content(c)); });
}

std::optional<Diagnostic> doubtAboutLaterHeader(const CsvSample& sample, const CsvHeader& header) {
  for (std::size_t r = 0; r < sample.rows.size(); ++r) {
    const CsvRecord& row = sample.rows[r];
    if (repeatsHeader(row, header)) return repeatedHeader(sample.chunk, row);
    if (!startsAnotherTable(sample.rows, r)) continue;
    const Location place = sample.locate(row.cells[0]);
    return csvDoubt(
        "unclear-header", place,
        quoteLine(sample.chunk.text(), row) + " is read as a row, but it looks like the header of a table.",
        "To start there, set 'skiprows: " + std::to_string(place.line - 1) +
            "'. If it is a row, set 'header: true'.");
  }
  return std::nullopt;
}

bool firstRowCouldBeHeader(const CsvSample& sample, const CsvHeader& header, const CsvOptions& options) {
  if (sample.rows.size() < 3) return false;
  const CsvRecord& first = sample.rows[0];
  bool hasLabel = false;
  for (std::size_t c = 0; c < header.written.size(); ++c) {
    const std::string_view content = first.content(c);
    if (isAnyNumber(content) || std::ranges::contains(options.nullWords.of(header.names[c]), content))
      return false;
    hasLabel = hasLabel || (isWording(content) && holdsNumbers(std::span(sample.rows).subspan(1), c));
  }
  const auto named = std::span(header.written)
                         .first(header.written.size() - std::min(header.written.size(), header.unnamedCount));
  return hasLabel || (named.size() > 2 && std::ranges::contains(named.subspan(1), "") &&
                      first.filledCount() >= named.size());
}

}  // namespace

bool isRemark(const CsvRecord& row, std::size_t columnCount) {
  const std::string_view start = row.cells[0];
  if (row.filledCount() == 1) return true;
  return (start.starts_with("# ") || start.starts_with("##")) &&
         (row.cells.size() != columnCount || row.cells[1].starts_with(' '));
}

Finding findComments(CsvSample& sample, CsvHeader& header, const CsvOptions& options) {
  if (options.comment) return {"comment", *options.comment, options.comment->empty()};
  const auto startsWithHash = [](const CsvRecord& row) { return row.cells[0].starts_with('#'); };
  const auto first = std::ranges::find_if(sample.rows, startsWithHash);
  const bool hasHashRows = std::ranges::any_of(sample.rows, [&](const CsvRecord& row) {
    return startsWithHash(row) && !isRemark(row, header.names.size());
  });
  if (header.names.size() < 2 || header.names[0].starts_with('#') || header.dialect.delimiter == '#' ||
      hasHashRows || first == sample.rows.end())
    return {"comment", std::string(), true};

  Finding finding{"comment", header.dialect.comment = "#"};
  finding.doubt =
      csvDoubt("comment-lines", sample.locate(first->cells[0]),
               quoteLine(sample.chunk.text(), *first) +
                   ", and any other line that starts with '#', was taken as a comment.",
               "If that is right, say so with \"comment: '#'\". To read them as rows, set \"comment: ''\".",
               "Skip comment lines");
  std::erase_if(sample.rows, startsWithHash);
  return finding;
}

std::uint64_t startOfLastLines(const TextFile& file, std::uint64_t dataStart, std::size_t lineCount) {
  dataStart = std::min(dataStart, file.size());
  std::uint64_t end = file.size();
  for (std::uint64_t windowBytes = kFooterBytes; lineCount > 0 && end > dataStart;) {
    const Chunk window = file.read(std::max(dataStart, end - std::min(end, windowBytes)), end);
    const std::string_view text = window.text().substr(0, end - window.offset);
    std::vector<std::size_t> starts;
    // Only a window at the first row surely starts a line.
    for (std::size_t at = window.offset == dataStart ? 0 : pastLine(text, 0); at < text.size();
         at = pastLine(text, at))
      starts.push_back(at);
    if (starts.empty()) {
      if (windowBytes > kLongestRow) throw file.rowTooLong(window.offset);
      windowBytes *= 2;
      continue;
    }
    const std::size_t passed = std::min(lineCount, starts.size());
    lineCount -= passed;
    end = window.offset + starts[starts.size() - passed];
  }
  return end;
}

Finding findFooter(const CsvSample& sample, const CsvHeader& header, const CsvOptions& options) {
  if (options.skipFooter)
    return {"skipfooter", static_cast<std::int64_t>(*options.skipFooter), *options.skipFooter == 0};
  return FooterFinder(sample, header).find();
}

bool repeatsHeader(const CsvRecord& row, const CsvHeader& header) {
  constexpr std::string_view kByteOrderMark = "\uFEFF";
  if (row.cells.size() != header.written.size()) return false;
  for (std::size_t c = 0; c < row.cells.size(); ++c) {
    const std::string_view content = row.content(c);
    if (content != header.written[c] &&
        !(content.starts_with(kByteOrderMark) &&
          unquotedCell(content.substr(kByteOrderMark.size())) == header.written[c]))
      return false;
  }
  return true;
}

Diagnostic repeatedHeader(const Chunk& chunk, const CsvRecord& row) {
  return csvDoubt("repeated-header", chunk.file->locate(chunk.offset + row.begin),
                  quoteLine(chunk.text(), row) + " is read as a row, but it repeats the header.",
                  "If files were joined end to end, read them with a pattern such as *.csv instead. If it is "
                  "a row, set 'header: true'.");
}

std::size_t countSwallowedRows(std::string_view row, const CsvHeader& header) {
  std::size_t lineCount = 0;
  for (std::size_t at = 0; at < row.size(); ++lineCount) {
    const std::size_t begin = std::exchange(at, pastLine(row, at));
    if (begin == 0 && at == row.size()) return 0;
    if (std::cmp_not_equal(std::ranges::count(row.substr(begin, at - begin), header.dialect.delimiter) + 1,
                           header.names.size()))
      return 0;
  }
  return lineCount;
}

Diagnostic swallowedRows(const Chunk& chunk, const CsvRecord& row, std::size_t lineCount) {
  return csvDoubt("unclear-quotes", chunk.file->locate(chunk.offset + row.begin),
                  "A quote in " + quoteLine(chunk.text(), row) + " makes one row of " +
                      countOf(lineCount, "line") + ", though each looks like a row.",
                  "If quotes are plain text in this file, set 'quoting: none'. If it is one row, set "
                  "'quoting: minimal'.");
}

std::optional<Diagnostic> doubtAboutHeader(const CsvSample& sample, const CsvHeader& header,
                                           const CsvOptions& options) {
  if (options.hasHeader) return std::nullopt;
  if (headerCouldBeRow(sample, header))
    return csvDoubt("unclear-header", {sample.chunk.file->path().string(), header.linesAbove + 1, 1},
                    header.quotedLine + " was taken as the header, but it looks like a row.",
                    "If the file has no header, set 'header: false' or list the 'names'. If it is the "
                    "header, set 'header: true'.");
  if (auto doubt = doubtAboutLaterHeader(sample, header)) return doubt;
  if (!options.skippedLines.empty() || !firstRowCouldBeHeader(sample, header, options)) return std::nullopt;
  const Location place = sample.locate(sample.rows[0].cells[0]);
  std::string lines;
  for (std::size_t line = 0; line < header.linesAbove; ++line) lines += std::to_string(line) + ", ";
  const std::string above = std::to_string(place.line - 1);
  return csvDoubt("unclear-header", place,
                  quoteLine(sample.chunk.text(), sample.rows[0]) +
                      " is read as a row, but it looks like units or a second line of the header.",
                  "To leave it out, set 'skiprows: [" + lines + above +
                      "]'. To take it as the header, set 'skiprows: " + above +
                      "'. If it is a row, set 'header: true'.");
}

}  // namespace tenon
