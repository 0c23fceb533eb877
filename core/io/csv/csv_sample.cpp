#include "core/io/csv/csv_sample.hpp"

#include <algorithm>

namespace tenon {
namespace {

constexpr std::uint64_t kSampleBytes = 256U << 10U;

}  // namespace

CsvSample::CsvSample(const TextFile& file, const CsvHeader& header)
    : chunk(file.read(std::min(header.dataStart, file.size()), header.dataStart + kSampleBytes)),
      isWhole(chunk.endsFile) {
  for (CsvRecord row;
       readNextRecord(chunk.text(), header.dialect, row) && (isWhole || row.end < chunk.text().size());)
    if (row.flaw == CsvRecord::Flaw::None && !row.isBlank(header.names.size())) rows.push_back(row);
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
