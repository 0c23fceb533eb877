// Works out a file's decimal and thousands marks. A column is respelled only if its own cells, or the
// options, settle what its marks mean: `52.520` may be a latitude, whatever the prices beside it look like.
#pragma once

#include "core/io/csv/csv_numbers.hpp"
#include "core/io/csv/csv_sample.hpp"

namespace tenon {

/// What the sampled cells of a column are.
enum class SampledAs : std::uint8_t {
  Other,     ///< Text, or of a declared type.
  Unmarked,  ///< Whole numbers or nulls, which say nothing of marks.
  Marked,
  Unclear,  ///< Perhaps numbers, but kept as text.
};

struct NumberGuess {
  NumberStyle style;
  std::vector<SampledAs> columns;
  std::optional<Diagnostic> decimalDoubt;
  std::optional<Diagnostic> thousandsDoubt;
};

NumberGuess guessNumbers(const CsvSample& sample, const CsvHeader& header, const CsvOptions& options);

/// Whether it is a number in any style.
bool mayBeNumber(std::string_view cell);
/// Like `1,234` and `1.234`.
bool mayBeGroupOrFraction(std::string_view cell);

/// The warning for a column that stays text, or else is read with `decimal`.
Diagnostic unclearNumbers(Location place, const std::string& column, std::string_view cell,
                          std::optional<char> decimal);

}  // namespace tenon
