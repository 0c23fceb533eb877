#include "core/ops/group_numbers.hpp"

#include <algorithm>
#include <bit>

namespace tenon {

namespace {

constexpr std::size_t kSlotsThatFitInCache = 1U << 18U;
constexpr std::size_t kSlotLookAhead = 16;

}  // namespace

inline std::size_t GroupNumbers::homeOf(const Key& key) const {
  return hashKey(key) >> (64 - std::countr_zero(slots_.size()));
}

inline RowId& GroupNumbers::slotFor(const Key& key) {
  std::size_t at = homeOf(key);
  while (slots_[at] != kNoRow && keys_[slots_[at]] != key) at = (at + 1) & (slots_.size() - 1);
  return slots_[at];
}

Buffer<RowId> GroupNumbers::number(std::span<const Key> keys, Selection& firstRows) {
  Buffer<RowId> groups(keys.size());
  for (std::size_t row = 0; row < keys.size(); ++row) {
    if (slots_.size() > kSlotsThatFitInCache && row + kSlotLookAhead < keys.size())
      __builtin_prefetch(&slots_[homeOf(keys[row + kSlotLookAhead])]);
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

Buffer<RowId> GroupNumbers::numberRows(std::span<const SharedValues> columns, std::size_t rowCount,
                                       Selection& firstRows) {
  TextArena arena;
  return number(encodeKeys(columns, rowCount, NullKeys::FormGroups, arena), firstRows);
}

void GroupNumbers::grow() {
  slots_ = Buffer<RowId>(slots_.size() * 4, kNoRow);
  for (RowId group = 0; group < keys_.size(); ++group) {
    __builtin_prefetch(&slots_[homeOf(keys_[std::min(group + kSlotLookAhead, keys_.size() - 1)])]);
    slotFor(keys_[group]) = group;
  }
}

}  // namespace tenon
