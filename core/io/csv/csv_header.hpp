// Finds a delimited file's separator and header, past any title that a person or a report put above it.
#pragma once

#include "core/io/csv/csv_options.hpp"
#include "core/io/csv/csv_records.hpp"

namespace tenon {

struct CsvHeader {
  CsvDialect dialect;
  std::vector<std::string> written;  ///< Its cells, trimmed. Empty if the file has no header.
  std::vector<std::string> names;    ///< Never empty and all different.
  std::size_t unnamedCount = 0;      ///< Columns at the end that had no name.
  std::size_t linesAbove = 0;
  bool hasTitle = false;   ///< Whether some of those lines were passed over on a guess.
  std::string quotedLine;  ///< The header or else the first row, for messages.
  std::uint64_t dataStart = 0;
};

CsvHeader findCsvHeader(const TextFile& file, const CsvOptions& options);

bool isNumberCell(std::string_view content);
/// Whether it starts as a number, a date or a time does.
bool isFigure(std::string_view content);
/// Whether it starts a line that opens or closes a block of code in Markdown.
inline bool isFence(std::string_view text) { return text.starts_with("```"); }

}  // namespace tenon
