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

std::optional<Buffer<RowId>> GroupCodes::number(const Batch& keys, Selection& firstRows) {
  std::size_t combinations = 1;
  Buffer<RowId> groups(keys.rowCount, 0);
  for (const Column& column : keys.columns) {
    const SharedValues dictionary = column.dictionary();
    if (!dictionary || !column.selection()) return std::nullopt;
    const Codes& codes = codesOf(dictionary);
    combinations *= codes.count;
    if (combinations > kMostCombinations) return std::nullopt;
    const RowId* row = column.selection()->rows.data();
    const std::uint16_t* codeOfRow = codes.ofRow.data();
#pragma GCC unroll 4
    for (const auto radix = static_cast<RowId>(codes.count); RowId& group : groups)
      group = group * radix + codeOfRow[*row++ + 1];
  }

  Buffer<RowId> placeOfCode(combinations, kNoRow);
  RowId* const places = placeOfCode.data();
  for (RowId row = 0; RowId& group : groups) {
    RowId& place = places[group];
    if (place == kNoRow) [[unlikely]] {
      place = static_cast<RowId>(firstRows.rows.size());
      firstRows.rows.append(row);
    }
    group = place;
    ++row;
  }
  return groups;
}

}  // namespace tenon
