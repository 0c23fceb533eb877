#include "core/io/csv/csv_header.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <tuple>
#include <unordered_set>

#include "core/base/character_classes.hpp"
#include "core/base/wording.hpp"
#include "core/io/column_names.hpp"
#include "core/io/text/text_reader.hpp"

namespace tenon {
namespace {

// A comma is the likeliest to be in a name or a number, so it loses a tie to the first two.
constexpr std::string_view kUsualDelimiters = "\t;,|";
constexpr std::size_t kSampleRecords = 100;
constexpr std::size_t kMostPreambleLines = 30;

bool isFilled(std::string_view cell) { return cell != "\"" && !withoutSpaces(withoutQuotes(cell)).empty(); }
bool isNumeric(std::string_view cell) {
  return isFilled(cell) && isNumberCell(withoutSpaces(withoutQuotes(cell)));
}

bool hasFigure(const CsvRecord& record) {
  return std::ranges::any_of(std::views::iota(0UZ, record.cells.size()),
                             [&](std::size_t c) { return isFigure(record.content(c)); });
}

// The first records of a file as one delimiter splits them.
class Sample {
 public:
  Sample(std::string_view text, bool isWholeFile, const CsvDialect& dialect) : delimiter_(dialect.delimiter) {
    CsvRecord record;
    while (records_.size() < kSampleRecords && readNextRecord(text, dialect, record)) {
      if (record.end == text.size() && !isWholeFile) break;
      if (!record.isBlank(2)) records_.push_back(record);
    }
    std::map<std::size_t, std::size_t> widths;
    for (const CsvRecord& sampled : records_)
      if (sampled.flaw == CsvRecord::Flaw::None) ++widths[sampled.cells.size()];
    for (const auto [width, count] : widths)
      if (count >= agreeing_) std::tie(usualWidth_, agreeing_) = std::pair(width, count);
  }

  char delimiter() const { return delimiter_; }
  bool isEmpty() const { return records_.empty(); }
  const CsvRecord& header() const { return records_[header_]; }

  // Greater for a delimiter that splits the header, and more rows alike, into more cells.
  auto rank(char usual) const {
    const bool splitsHeader =
        !isEmpty() && header().cells.size() > 1 && header().flaw == CsvRecord::Flaw::None;
    if (!splitsHeader) return std::tuple(0UZ, delimiter_ == usual, 0UZ);
    return std::tuple(usualWidth_ > 1 ? agreeing_ : 1, delimiter_ == '\t', header().cells.size());
  }

  // Passing over a real header would lose a row without a word, so lines are skipped only on evidence.
  void skipTitles() {
    if (usualWidth_ < 2) return;
    std::size_t first = 0;
    while (first < records_.size() && couldBeTitle(first)) ++first;
    if (first == 0 || first == records_.size() || !couldBeHeader(records_[first])) return;
    const auto& title = records_[first - 1].cells;
    const bool isProse = title.size() == 1 && title[0].contains(' ') &&
                         !records_[first].cells[1].starts_with(' ') &&
                         std::ranges::none_of(records_[first].cells, isNumeric);
    const bool groupsNames = usualWidth_ > 2 && title.size() == usualWidth_ &&
                             records_[first].filledCount() == usualWidth_ &&
                             std::ranges::none_of(records_[first].cells, isNumeric) &&
                             records_[first - 1].filledCount() == 1 && isFilled(title[0]);
    if (groupsNames || standsApart(first - 1) || title[0].starts_with('#') || isProse ||
        hasNumbersBelow(first))
      header_ = first;
  }

  // Labelled values above a blank line, as on a bank statement. Where they are as wide as the table, only a
  // figure in the place of a name tells them from a table of their own.
  void skipPreamble() {
    std::size_t widest = 0;
    bool startsWithValue = false;
    for (std::size_t r = 1; r + 1 < std::min(records_.size(), kMostPreambleLines); ++r) {
      const CsvRecord& above = records_[r - 1];
      if (above.content(0).empty() || isFigure(above.content(0))) return;
      if (widest < 2) startsWithValue = isFigure(above.content(1));
      widest = std::max(widest, above.filledCount());
      const CsvRecord& names = records_[r];
      const bool isWider = names.filledCount() > widest;
      if (widest < 2 || !standsApart(r - 1) || hasFigure(names) ||
          !(hasFigure(records_[r + 1]) || names.cells.size() > above.cells.size()))
        continue;
      if (isWider || (startsWithValue && widest == 2 && names.filledCount() == 2)) {
        header_ = std::max(header_, r);
        startsWithValue = false;
      }
    }
  }

  // The header and the first row must both show it: spaces in the rows alone may be the data's own.
  bool padsSeparators() const {
    const auto isPadded = [](const CsvRecord& record) {
      return record.cells.size() > 1 &&
             std::all_of(record.cells.begin() + 1, record.cells.end(),
                         [](std::string_view cell) { return cell.empty() || cell[0] == ' '; });
    };
    return delimiter_ != ' ' && isPadded(header()) && isFilled(header().cells[1]) &&
           (header_ + 1 == records_.size() || isPadded(records_[header_ + 1]));
  }

  std::span<const CsvRecord> titles() const { return std::span(records_).first(header_); }

 private:
  // Whether a blank line follows this record, as it does not follow the next.
  bool standsApart(std::size_t index) const {
    const auto precedesGap = [&](std::size_t r) {
      return r + 1 < records_.size() && records_[r].end < records_[r + 1].begin;
    };
    return precedesGap(index) && !precedesGap(index + 1);
  }

  bool couldBeTitle(std::size_t index) const {
    const auto& cells = records_[index].cells;
    if (index == 0 && cells[0] == "#" && cells.size() == usualWidth_) return false;
    if (std::none_of(cells.begin() + 1, cells.end(), isFilled)) return true;
    const bool lacksOnlyLastDelimiter =
        cells.size() + 1 == usualWidth_ && records_.back().cells.back().empty();
    const bool isSentence = cells[1].starts_with(' ') && (cells.size() < usualWidth_ || standsApart(index));
    return isSentence ||
           (cells[0].starts_with('#') && cells.size() != usualWidth_ && !lacksOnlyLastDelimiter) ||
           2 * records_[index].filledCount() <
               usualWidth_ + (cells.size() == usualWidth_ && usualWidth_ > 2 ? 1 : 0);
  }

  bool couldBeHeader(const CsvRecord& record) const {
    return record.cells.size() >= usualWidth_ && !isNumeric(record.cells[0]) &&
           (!isNumeric(record.cells[1]) || record.cells.size() > 2);
  }

  bool hasNumbersBelow(std::size_t index) const {
    const auto& names = records_[index].cells;
    const auto below = std::span(records_).subspan(index + 1);
    if (below.empty() || std::ranges::any_of(names, isNumeric)) return false;
    for (std::size_t c = 0; c < names.size(); ++c) {
      const auto isNumberAt = [c](const CsvRecord& row) {
        return c < row.cells.size() && isNumeric(row.cells[c]);
      };
      if (isNumberAt(below[0]) &&
          2 * static_cast<std::size_t>(std::ranges::count_if(below, isNumberAt)) > below.size() &&
          isFilled(names[c]))
        return true;
    }
    return false;
  }

  char delimiter_;
  std::vector<CsvRecord> records_;
  std::size_t usualWidth_ = 0;
  std::size_t agreeing_ = 0;
  std::size_t header_ = 0;
};

// Spreadsheets honour a first line such as `sep=;`.
std::optional<char> delimiterOfSepLine(std::string_view text) {
  if (!text.starts_with("sep=") || text.find_first_of("\r\n", 4) != 5 || !kCsvDelimiters.contains(text[4]))
    return std::nullopt;
  return text[4];
}

// Fills the lines that are no part of the table with line breaks, which keeps all positions. Returns the end
// of the last.
std::size_t blankSkippedLines(Chunk& head, const CsvOptions& options) {
  const std::string_view text = head.text();
  const std::set<std::size_t>& listed = options.skippedLines;
  std::size_t at = 0;
  const auto passLine = [&](bool blanks) {
    const std::size_t begin = std::exchange(at, pastLine(text, at));
    if (blanks) std::fill_n(&head.bytes[head.begin + begin], at - begin, '\n');
  };
  const std::size_t count = !listed.empty() ? *listed.rbegin() + 1 : options.skipRows.value_or(0);
  for (std::size_t line = 0; line < count && at < text.size(); ++line)
    passLine(listed.empty() || listed.contains(line));
  if (listed.empty() && (isFence(text.substr(at)) || delimiterOfSepLine(text.substr(at)))) passLine(true);
  return at;
}

Sample bestSample(const Chunk& head, const CsvOptions& options, std::optional<char> delimiter) {
  std::vector<Sample> samples;
  for (const char each : delimiter ? std::string_view(&*delimiter, 1) : kUsualDelimiters) {
    samples.emplace_back(head.text(), head.endsFile,
                         CsvDialect{.delimiter = each,
                                    .comment = options.comment.value_or(""),
                                    .hasQuotes = options.hasQuotes.value_or(true)});
    if (options.saysWhereTableStarts()) continue;
    samples.back().skipTitles();
    samples.back().skipPreamble();
  }
  const char usual = options.decimal == ',' ? ';' : ',';
  return *std::ranges::max_element(samples, {}, [&](const Sample& sample) { return sample.rank(usual); });
}

void nameColumns(CsvHeader& header, const CsvRecord& first, const CsvOptions& options) {
  if (options.hasHeader.value_or(true))
    for (const std::string_view cell : first.cells)
      header.written.emplace_back(withoutSpaces(header.dialect.textOf(cell)));
  std::vector<std::string> names = header.written;
  names.resize(std::max(first.cells.size(), options.names.empty() ? 0 : options.names.rbegin()->first + 1));
  for (const auto& [position, name] : options.names) names[position] = name;
  for (std::size_t c = names.size(); c > 1 && names[c - 1].empty() && first.content(c - 1).empty(); --c)
    ++header.unnamedCount;
  header.names = usableColumnNames(std::move(names));
}

// The first record is the header, or in a file without one the first row.
CsvHeader headerOf(const Sample& sample, Chunk& head, std::size_t skippedEnd, const CsvOptions& options) {
  CsvHeader header{.dialect = {sample.delimiter(),
                               options.skipsSpaces.value_or(!sample.isEmpty() && sample.padsSeparators()),
                               options.comment.value_or(""), options.hasQuotes.value_or(true)}};
  CsvRecord first{.end = sample.isEmpty() ? head.text().size() : sample.header().begin};
  readNextRecord(head.text(), header.dialect, first);
  requireSound(first, head);
  if (first.cells.size() > kMostColumns)
    throw head.fault(first.begin, "too-many-columns",
                     "The file has more than " + countOf(kMostColumns, "column") + ".",
                     "Give each item a row of its own instead of a column.");
  nameColumns(header, first, options);
  header.linesAbove = head.file->locate(std::min(head.offset + first.begin, head.file->size())).line - 1;
  header.hasTitle = std::ranges::any_of(sample.titles(), [](const CsvRecord& title) {
    return title.filledCount() > 1 || !title.cells[0].starts_with(title.cells.size() > 1 ? "# " : "#");
  });
  header.quotedLine = quoteLine(head.text(), first);

  const std::size_t rowsBegin = header.written.empty() ? first.begin : first.end;
  header.dataStart = head.offset + std::max(rowsBegin, skippedEnd);
  for (CsvRecord row{.end = rowsBegin};
       readNextRecord(head.text(), header.dialect, row) && row.begin < skippedEnd;)
    if (!row.isBlank(header.names.size()))
      throw head.fault(
          row.begin, "bad-option", "'skiprows' lists a line below this row.",
          "List only lines above the first row, counting from 0. Drop other rows with a Filter.");
  head.end = head.begin + first.end;
  requireUtf8(head);
  return header;
}

}  // namespace

bool isNumberCell(std::string_view content) { return isNumber(typeOfKinds(classifyCell(content))); }

bool isFigure(std::string_view content) {
  if (content.starts_with('-') || content.starts_with('+')) content.remove_prefix(1);
  return !content.empty() && isAsciiDigit(content[0]);
}

CsvHeader findCsvHeader(const TextFile& file, const CsvOptions& options) {
  for (std::uint64_t headBytes = 1U << 16U;; headBytes *= 4) {
    Chunk head = file.read(file.textStart(), file.textStart() + headBytes);
    const auto delimiter = options.delimiter.or_else([&] { return delimiterOfSepLine(head.text()); });
    const std::size_t skippedEnd = blankSkippedLines(head, options);
    const Sample sample = bestSample(head, options, delimiter);
    if (!sample.isEmpty() || (head.endsFile && options.hasHeader == false && !options.names.empty()))
      return headerOf(sample, head, skippedEnd, options);
    if (head.endsFile)
      throw head.fault(0, "empty-file", "The file has no header, so its columns are unknown.",
                       skippedEnd > 0 ? "Skip fewer lines with 'skiprows'."
                                      : "Name the columns in its first line, even if there are no rows.");
    if (headBytes >= kLongestRow) throw file.rowTooLong(file.textStart());
  }
}

}  // namespace tenon
