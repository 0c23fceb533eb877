// Lines that people and reports put among a table's rows: comments, units, a total, a note. One is left out
// only on good evidence, and never without a warning if it could be a row.
#pragma once

#include "core/io/csv/csv_sample.hpp"

namespace tenon {

/// Whether a row that starts with `#` reads like a remark, not like `#12,Elm`.
bool isRemark(const CsvRecord& row, std::size_t columnCount);

/// Sets the header's comment mark, and takes those lines out of the sample.
Finding findComments(CsvSample& sample, CsvHeader& header, const CsvOptions& options);

/// Where the last lines of the file start, though not before `dataStart`.
std::uint64_t startOfLastLines(const TextFile& file, std::uint64_t dataStart, std::size_t lineCount);

/// The finding for `skipfooter`.
Finding findFooter(const CsvSample& sample, const CsvHeader& header, const CsvOptions& options);

bool repeatsHeader(const CsvRecord& row, const CsvHeader& header);
Diagnostic repeatedHeader(const Chunk& chunk, const CsvRecord& row);

/// The number of the row's lines, if it has several and each looks like a row, as after a stray quote. Else
/// 0.
std::size_t countSwallowedRows(std::string_view row, const CsvHeader& header);
Diagnostic swallowedRows(const Chunk& chunk, const CsvRecord& row, std::size_t lineCount);

/// A warning if the header looks like a row, or a row like a header.
std::optional<Diagnostic> doubtAboutHeader(const CsvSample& sample, const CsvHeader& header,
                                           const CsvOptions& options);

}  // namespace tenon
