// All that decides how a delimited file is read: the user's options, and guesses for the rest.
#pragma once

#include "core/io/csv/csv_columns.hpp"
#include "core/io/csv/csv_header.hpp"
#include "core/io/csv/csv_number_guess.hpp"
#include "core/io/table.hpp"

namespace tenon {

struct CsvPlan {
  CsvHeader header;
  std::uint64_t dataEnd = 0;
  bool isCommentGuessed = false;
  bool isHeaderGuessed = false;
  bool isQuotingGuessed = false;
  bool isDecimalGuessed = false;
  bool isThousandsGuessed = false;
  bool hasNeedlessQuotes = false;
  std::size_t guessWindow = 0;  ///< As in TextReader::Layout.
  char newline = '\n';
  std::vector<ColumnRule> columns;
  std::vector<SampledAs> sampled;
  std::vector<Finding> findings;
};

CsvPlan planCsv(const TextFile& file, const CsvOptions& options);

}  // namespace tenon
