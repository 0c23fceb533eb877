#include "core/io/csv/csv_late_doubts.hpp"

#include <algorithm>

#include "core/io/csv/csv_odd_rows.hpp"

namespace tenon {

bool LateDoubts::isSurprising(std::size_t column, Type type) const {
  const SampledAs sampled = plan_.sampled[column];
  return (sampled == SampledAs::Marked && type == Type::Text) ||
         (sampled == SampledAs::Unmarked && (type == Type::Text || type == Type::Double));
}

void LateDoubts::inspect(const Chunk& chunk, std::size_t column) {
  const ColumnRule& rule = plan_.columns[column];
  for (CsvRecord row; readNextRecord(chunk.text(), plan_.header.dialect, row);) {
    const std::string_view cell = row.content(column);
    const CellKind kind = classifyCell(cell);
    if ((kind & (kTextCell | kDoubleCell)) == 0 || std::ranges::contains(rule.nullWords, cell) ||
        (plan_.sampled[column] == SampledAs::Marked && readsAsNumber(cell, rule.numbers)))
      continue;
    return inspectCell(chunk, row, column);
  }
}

void LateDoubts::inspectCell(const Chunk& chunk, const CsvRecord& row, std::size_t column) {
  const std::string_view cell = row.content(column);
  const std::uint64_t offset = chunk.offset + static_cast<std::size_t>(cell.data() - chunk.text().data());
  const NumberStyle& style = plan_.columns[column].numbers;
  const bool isRead = readsAsNumber(cell, style);
  const bool mayBeMisread = plan_.isDecimalGuessed && mayBeGroupOrFraction(cell) &&
                            (style.decimal == ',' || plan_.header.dialect.delimiter == ';');
  if (plan_.isHeaderGuessed && repeatsHeader(row, plan_.header))
    note("header", offset, [&] { return repeatedHeader(chunk, row); });
  else if (isRead ? mayBeMisread : (plan_.isDecimalGuessed || plan_.isThousandsGuessed) && mayBeNumber(cell))
    note("decimal", offset, [&] {
      return unclearNumbers(chunk.file->locate(offset), plan_.header.names[column], cell,
                            isRead ? std::optional(style.decimal) : std::nullopt);
    });
}

bool LateDoubts::watchesQuotes(std::uint64_t offset) const {
  if (!plan_.isQuotingGuessed || plan_.columns.size() < 2) return false;
  const std::scoped_lock lock(mutex_);
  return !earliest_.contains("quoting") || offset < earliest_.at("quoting").first;
}

bool LateDoubts::inspectQuotes(const Chunk& chunk) {
  for (CsvRecord row; readNextRecord(chunk.text(), plan_.header.dialect, row);) {
    const std::size_t count =
        countSwallowedRows(chunk.text().substr(row.begin, row.end - row.begin), plan_.header);
    if (count > 0)
      return note("quoting", chunk.offset + row.begin, [&] { return swallowedRows(chunk, row, count); });
  }
  return false;
}

// Making a doubt counts lines from the top, so it is done only for one that is kept.
bool LateDoubts::note(const std::string& option, std::uint64_t offset,
                      const std::function<Diagnostic()>& makeDoubt) {
  const std::scoped_lock lock(mutex_);
  const bool isFirst = !earliest_.contains(option);
  if (isFirst || offset < earliest_.at(option).first)
    earliest_.insert_or_assign(option, std::pair(offset, makeDoubt()));
  return isFirst;
}

std::vector<Finding> LateDoubts::findings() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Finding> findings = plan_.findings;
  for (Finding& finding : findings)
    if (!finding.doubt && earliest_.contains(finding.option))
      finding.doubt = earliest_.at(finding.option).second;
  return findings;
}

}  // namespace tenon
