#include "core/io/csv/csv_sample.hpp"

#include <algorithm>

#include "core/io/text/byte_scan.hpp"

namespace tenon {
namespace {

constexpr std::uint64_t kSampleBytes = 256U << 10U;
constexpr std::size_t kUsualSampleRows = 500;

// Parsing it all would be a good part of a short run, so a glance decides: for a comment, or a comma in a
// number.
bool mayTellMore(std::string_view text, char delimiter) {
  if (text.contains('#')) return true;
  if (delimiter != ',') return text.contains(',');
  for (std::size_t at = text.find('"'); at != std::string_view::npos; at = text.find('"', at)) {
    const std::size_t start = ++at;
    while (at < text.size() && text[at] >= '-' && text[at] <= '9') ++at;
    if (at > start && text.substr(at).starts_with(',')) return true;
  }
  return false;
}

}  // namespace

CsvSample::CsvSample(const TextFile& file, const CsvHeader& header)
    : chunk(file.read(std::min(header.dataStart, file.size()), header.dataStart + kSampleBytes)),
      isWhole(chunk.endsFile) {
  rows.reserve(isWhole ? scan::count(chunk.text(), file.newline()) : kUsualSampleRows);
  for (CsvRecord row;
       readNextRecord(chunk.text(), header.dialect, row) && (isWhole || row.end < chunk.text().size());) {
    if (row.flaw != CsvRecord::Flaw::None || row.isBlank(header.names.size())) continue;
    rows.emplace_back(row.begin, row.end, decltype(row.cells)(row.cells, &cellMemory));
    if (rows.size() == kUsualSampleRows && !isWhole &&
        !mayTellMore(chunk.text().substr(row.end), header.dialect.delimiter))
      break;
  }
}

void CsvSample::endAt(std::uint64_t dataEnd) {
  while (!rows.empty() && chunk.offset + rows.back().begin >= dataEnd) rows.pop_back();
}

Location CsvSample::locate(std::string_view cell) const {
  return chunk.file->locate(chunk.offset + static_cast<std::size_t>(cell.data() - chunk.text().data()));
}

Diagnostic csvDoubt(std::string code, Location place, std::string message, std::string remedy,
                    std::string fixTitle) {
  return {.code = std::move(code),
          .message = std::move(message),
          .remedy = std::move(remedy),
          .fix = fixTitle.empty() ? std::nullopt : std::optional(Fix{std::move(fixTitle)}),
          .severity = Severity::Warning,
          .data = std::move(place)};
}

}  // namespace tenon
