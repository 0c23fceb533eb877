#include "core/io/csv/csv_plan.hpp"

#include <algorithm>

#include "core/base/wording.hpp"
#include "core/io/csv/csv_odd_rows.hpp"

namespace tenon {
namespace {

Finding skippedRowsOf(const CsvHeader& header, const TextFile& file) {
  const std::size_t count = header.linesAbove;
  Finding finding{"skiprows", static_cast<std::int64_t>(count), count == 0};
  if (header.hasTitle)
    finding.doubt = csvDoubt("title-lines", {file.path().string(), count + 1, 1},
                             header.quotedLine + " was taken as the " +
                                 (header.written.empty() ? "first row" : "header") + ", and the " +
                                 countOf(count, "line") + " above it as a title.",
                             "If that is right, say so with 'skiprows: " + std::to_string(count) + "'.",
                             "Skip " + countOf(count, "line"));
  return finding;
}

ColumnRule ruleOf(const std::string& name, SampledAs sampled, NumberStyle style, const CsvOptions& options) {
  style.groupsNeedDecimal = !options.thousands && (style.thousands.empty() || sampled == SampledAs::Unmarked);
  style.takesBareExponents = sampled == SampledAs::Marked;
  if (style.groupsNeedDecimal && style.thousands.empty()) style.thousands = style.decimal == '.' ? "," : ".";
  return {sampled == SampledAs::Unclear ? Type::Text : options.types.of(name), options.nullWords.of(name),
          options.keepsUsualNulls, std::move(style)};
}

bool quotesNeedlessly(const CsvRecord& row) {
  return std::ranges::any_of(row.cells, [](std::string_view cell) {
    return cell.size() > 2 && cell[0] == '"' && cell.find_first_of(",\"\r\n", 1) == cell.size() - 1;
  });
}

// A few rows' worth, if any cell could have a line break in it.
std::size_t guessWindowOf(const CsvSample& sample, const CsvDialect& dialect) {
  if (!dialect.hasQuotes || dialect.skipsSpaces || !sample.chunk.text().contains('"')) return 0;
  std::size_t longest = 0;
  for (const CsvRecord& row : sample.rows) longest = std::max(longest, row.end - row.begin);
  return std::clamp<std::size_t>(4 * longest, 1U << 10U, 1U << 16U);
}

}  // namespace

CsvPlan planCsv(const TextFile& file, const CsvOptions& options) {
  CsvPlan plan{.header = findCsvHeader(file, options)};
  CsvHeader& header = plan.header;
  CsvSample sample(file, header);
  Finding comment = findComments(sample, header, options);
  Finding footer = findFooter(sample, header, options);
  plan.dataEnd = startOfLastLines(file, header.dataStart,
                                  static_cast<std::size_t>(std::get<std::int64_t>(footer.value)));
  sample.endAt(plan.dataEnd);
  plan.isCommentGuessed = !options.comment && !comment.isUsual;
  plan.isHeaderGuessed = !options.hasHeader;
  plan.isQuotingGuessed = !options.hasQuotes;
  plan.isDecimalGuessed = !options.decimal;
  plan.isThousandsGuessed = !options.thousands;
  plan.hasNeedlessQuotes = std::ranges::any_of(sample.rows, quotesNeedlessly);
  plan.guessWindow = guessWindowOf(sample, header.dialect);
  plan.newline = file.newline();

  const NumberGuess numbers = guessNumbers(sample, header, options);
  plan.sampled = numbers.columns;
  for (std::size_t c = 0; c < header.names.size(); ++c)
    plan.columns.push_back(ruleOf(header.names[c], numbers.columns[c], numbers.style, options));

  const CsvDialect& dialect = header.dialect;
  const bool hasHeader = !header.written.empty();
  plan.findings = {
      {"delimiter", std::string(1, dialect.delimiter), dialect.delimiter == ','},
      {"header", hasHeader, hasHeader, doubtAboutHeader(sample, header, options)},
      std::move(footer),
      std::move(comment),
      {"quoting", std::string(dialect.hasQuotes ? "minimal" : "none"), dialect.hasQuotes},
      {"skipinitialspace", dialect.skipsSpaces, !dialect.skipsSpaces},
      {"decimal", std::string(1, numbers.style.decimal), numbers.style.decimal == '.', numbers.decimalDoubt},
      {"thousands", numbers.style.thousands, numbers.style.thousands.empty(), numbers.thousandsDoubt}};
  if (options.skippedLines.empty())
    plan.findings.insert(plan.findings.begin() + 1, skippedRowsOf(header, file));
  return plan;
}

}  // namespace tenon
