#include "core/ops/group_numbers.hpp"

#include <bit>

namespace tenon {

inline RowId& GroupNumbers::slotFor(const Key& key) {
  std::size_t at = hashKey(key) >> (64 - std::countr_zero(slots_.size()));
  while (slots_[at] != kNoRow && keys_[slots_[at]] != key) at = (at + 1) & (slots_.size() - 1);
  return slots_[at];
}

Buffer<RowId> GroupNumbers::number(std::span<const Key> keys, Selection& firstRows) {
  Buffer<RowId> groups(keys.size());
  for (std::size_t row = 0; row < keys.size(); ++row) {
    RowId& slot = slotFor(keys[row]);
    groups[row] = slot;
    if (slot != kNoRow) [[likely]]
      continue;
    groups[row] = slot = static_cast<RowId>(keys_.size());
    firstRows.rows.append(static_cast<RowId>(row));
    keys_.append(keys[row].isLong() ? Key::ofLong(arena_.copy(keys[row].longBytes())) : keys[row]);
    if (keys_.size() * 3 > slots_.size()) grow();
  }
  return groups;
}

void GroupNumbers::grow() {
  slots_ = Buffer<RowId>(slots_.size() * 4, kNoRow);
  for (RowId group = 0; group < keys_.size(); ++group) slotFor(keys_[group]) = group;
}

}  // namespace tenon
