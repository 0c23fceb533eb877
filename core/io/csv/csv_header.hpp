// Finds a delimited file's separator and header, past any title that a person or a report put above it.
#pragma once

#include <optional>

#include "core/io/text/text_reader.hpp"

namespace tenon {

struct CsvOptions {
  std::optional<char> delimiter;
  std::optional<std::size_t> skipRows;  ///< Lines above the header.
};

struct CsvHeader {
  char delimiter = ',';
  bool skipsSpaces = false;        ///< Whether a space after a separator is only layout, as in `id, name`.
  std::vector<std::string> names;  ///< Trimmed, never empty and all different.
  std::uint64_t dataStart = 0;
  std::size_t unnamedCount = 0;  ///< Columns at the end that had no name.
  std::size_t titleLines = 0;    ///< Passed over on a guess.
};

CsvHeader findCsvHeader(const TextFile& file, const CsvOptions& options);

}  // namespace tenon
