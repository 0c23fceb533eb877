#include "core/io/csv/csv_header.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_set>

#include "core/base/wording.hpp"
#include "core/io/csv/csv_records.hpp"

namespace tenon {
namespace {

// A comma is the likeliest to be in a name or a number, so it loses a tie to the first two.
constexpr std::string_view kUsualDelimiters = "\t;,|";
constexpr std::size_t kSampleRecords = 100;

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

bool isFilled(std::string_view cell) { return !trimmed(withoutQuotes(cell)).empty(); }
bool isNumeric(std::string_view cell) { return isNumber(typeOfKinds(classifyCell(withoutQuotes(cell)))); }

// The first records of a file as one delimiter splits them.
class Sample {
 public:
  Sample(std::string_view text, std::size_t start, bool isWholeFile, char delimiter) : delimiter_(delimiter) {
    CsvRecord record{.end = start};
    while (records_.size() < kSampleRecords && readNextRecord(text, delimiter, record)) {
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
  auto rank() const {
    const bool splitsHeader =
        !isEmpty() && header().cells.size() > 1 && header().flaw == CsvRecord::Flaw::None;
    if (!splitsHeader) return std::tuple(0UZ, delimiter_ == ',', 0UZ);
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
    if (standsApart(first - 1) || title[0].starts_with('#') || isProse || hasNumbersBelow(first))
      header_ = first;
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

  bool hasTitle() const { return header_ > 0; }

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
    if (std::none_of(cells.begin() + 1, cells.end(), isFilled)) return true;
    const bool isSentence = cells[1].starts_with(' ') && (cells.size() < usualWidth_ || standsApart(index));
    return isSentence || (cells[0].starts_with('#') && cells.size() != usualWidth_) ||
           2 * static_cast<std::size_t>(std::ranges::count_if(cells, isFilled)) < usualWidth_;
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

Sample bestSample(const Chunk& head, const CsvOptions& options) {
  const std::string_view text = head.text();
  std::string delimiters =
      options.delimiter ? std::string(1, *options.delimiter) : std::string(kUsualDelimiters);
  CsvRecord skipped;
  for (std::size_t line = 0; line < options.skipRows.value_or(0); ++line)
    if (!readNextRecord(text, '\0', skipped)) break;
  // Spreadsheets honour a first line such as `sep=;`.
  if (const std::string_view rest = text.substr(skipped.end);
      rest.starts_with("sep=") && rest.find_first_of("\r\n", 5) == 5) {
    if (!options.delimiter) delimiters = rest.substr(4, 1);
    readNextRecord(text, '\0', skipped);
  }

  std::vector<Sample> samples;
  for (const char delimiter : delimiters) {
    samples.emplace_back(text, skipped.end, head.endsFile, delimiter);
    if (!options.skipRows) samples.back().skipTitles();
  }
  return *std::ranges::max_element(samples, {}, &Sample::rank);
}

std::vector<std::string> columnNames(std::span<const std::string_view> cells) {
  std::vector<std::string> names;
  std::unordered_set<std::string> taken;
  for (const std::string_view cell : cells) {
    std::string name(trimmed(withoutQuotes(cell)));
    for (std::size_t at = name.find("\"\""); cell.starts_with('"') && at != std::string::npos;
         at = name.find("\"\"", at + 1))
      name.erase(at, 1);
    names.push_back(name);
  }
  const std::unordered_set<std::string> written(names.begin(), names.end());
  std::map<std::string, std::size_t> repeats;
  for (std::size_t c = 0; c < names.size(); ++c) {
    const std::string stem = names[c].empty() ? "column_" + std::to_string(c + 1) : names[c];
    std::string name = stem;
    while (taken.contains(name) || (name != names[c] && written.contains(name)))
      name = stem + '_' + std::to_string(++repeats[stem] + 1);
    names[c] = *taken.insert(name).first;
  }
  return names;
}

}  // namespace

CsvHeader findCsvHeader(const TextFile& file, const CsvOptions& options) {
  for (std::uint64_t headBytes = 1U << 16U;; headBytes *= 4) {
    Chunk head = file.read(file.textStart(), file.textStart() + headBytes);
    const Sample sample = bestSample(head, options);
    if (sample.isEmpty()) {
      if (head.endsFile)
        throw head.fault(0, "empty-file", "The file has no header, so its columns are unknown.",
                         "Name the columns in its first line, even if there are no rows.");
      if (headBytes >= kLongestRow) throw file.rowTooLong(file.textStart());
      continue;
    }
    CsvRecord header{.skipsSpaces = sample.padsSeparators(), .end = sample.header().begin};
    readNextRecord(head.text(), sample.delimiter(), header);
    requireSound(header, head);
    if (header.cells.size() > kMostColumns)
      throw head.fault(header.begin, "too-many-columns",
                       "The file has more than " + countOf(kMostColumns, "column") + ".",
                       "Give each item a row of its own instead of a column.");
    head.end = head.begin + header.end;
    requireUtf8(head);
    const auto lastNamed = std::find_if(header.cells.rbegin(), header.cells.rend() - 1, isFilled);
    return {.delimiter = sample.delimiter(),
            .skipsSpaces = header.skipsSpaces,
            .names = columnNames(header.cells),
            .dataStart = head.offset + header.end,
            .unnamedCount = static_cast<std::size_t>(lastNamed - header.cells.rbegin()),
            .titleLines = sample.hasTitle() ? file.locate(head.offset + header.begin).line - 1 : 0};
  }
}

}  // namespace tenon
