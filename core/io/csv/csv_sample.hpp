// The first rows of a file, from which the guesses about its numbers and its odd rows are made.
#pragma once

#include "core/io/csv/csv_header.hpp"
#include "core/io/table.hpp"

namespace tenon {

/// Its records point into its own text, so it is never copied.
struct CsvSample {
  CsvSample(const TextFile& file, const CsvHeader& header);
  CsvSample(const CsvSample&) = delete;
  CsvSample& operator=(const CsvSample&) = delete;

  Chunk chunk;
  bool isWhole;  ///< Whether it has all the rows.
  std::pmr::monotonic_buffer_resource cellMemory;
  std::vector<CsvRecord> rows;  ///< Neither blank nor flawed.

  /// Forgets the rows from this offset in the file on.
  void endAt(std::uint64_t dataEnd);
  Location locate(std::string_view cell) const;
};

/// A warning for a Finding. With a `fixTitle`, it offers to write the finding down.
Diagnostic csvDoubt(std::string code, Location place, std::string message, std::string remedy,
                    std::string fixTitle = {});

}  // namespace tenon
