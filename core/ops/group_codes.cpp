#include "core/ops/group_codes.hpp"

#include "core/ops/group_numbers.hpp"

namespace tenon {
namespace {

// The table from combined code to group is cleared for each batch.
constexpr std::size_t kMostCombinations = 1U << 15U;

}  // namespace

const GroupCodes::Codes& GroupCodes::codesOf(const SharedValues& dictionary) {
  const std::scoped_lock lock(mutex_);
  Codes& codes = codes_[dictionary];
  if (codes.count > 0) return codes;
  Selection firstRows;
  const Buffer<RowId> numbers = GroupNumbers().numberRows({&dictionary, 1}, dictionary->size, firstRows);
  codes.count = firstRows.rows.size() + 1;
  codes.ofRow.append(0);
  for (const RowId number : numbers) codes.ofRow.append(static_cast<std::uint16_t>(number + 1));
  return codes;
}

Buffer<RowId> GroupCodes::number(const Batch& keys, const Numbering& numberRows) {
  std::size_t combinations = 1;
  Buffer<RowId> groups(keys.rowCount, 0);
  for (const Column& column : keys.columns) {
    const SharedValues dictionary = column.dictionary();
    if (!dictionary || !column.selection()) return numberRows(keys);
    const Codes& codes = codesOf(dictionary);
    combinations *= codes.count;
    if (combinations > kMostCombinations) return numberRows(keys);
    const RowId* row = column.selection()->rows.data();
    const std::uint16_t* codeOfRow = codes.ofRow.data();
    for (const auto radix = static_cast<RowId>(codes.count); RowId& group : groups)
      group = group * radix + codeOfRow[*row++ + 1];
  }

  Buffer<RowId> placeOfCode(combinations, kNoRow);
  const auto firstRows = std::make_shared<Selection>(Buffer<RowId>(keys.rowCount));
  RowId seen = 0;
  for (RowId row = 0; row < groups.size(); ++row) {
    RowId& place = placeOfCode[groups[row]];
    const bool isNew = place == kNoRow;
    firstRows->rows[seen] = row;
    groups[row] = place = std::min(place, seen);
    seen += isNew ? 1 : 0;
  }
  firstRows->rows.resize(seen);
  const Buffer<RowId> numbers = numberRows(select(keys, firstRows));
  for (RowId& group : groups) group = numbers[group];
  return groups;
}

}  // namespace tenon
