// Works out a file's decimal and thousands marks. A column is evidence only if all its sampled cells are
// numbers in some style, and `1.234` or `1,234` alone is none.
#pragma once

#include "core/io/csv/csv_numbers.hpp"
#include "core/io/csv/csv_sample.hpp"

namespace tenon {

struct NumberGuess {
  NumberStyle style;
  std::set<std::size_t>
      listColumns;  ///< Those that the style would read, but that may be lists and so stay text.
  std::optional<Diagnostic> decimalDoubt;
  std::optional<Diagnostic> thousandsDoubt;
};

NumberGuess guessNumbers(const CsvSample& sample, const CsvHeader& header, const CsvOptions& options);

}  // namespace tenon
