#include "core/ops/group_numbers.hpp"

#include <algorithm>
#include <bit>

namespace tenon {

namespace {

// Keys go in rounds: first ask memory for each one's slot, then for the key in it, and then use them.
constexpr std::size_t kKeysPerRound = 128;
constexpr std::size_t kSlotsThatFitInCache = 1U << 12U;
constexpr std::size_t kMostSlots = std::size_t{1} << 32U;

}  // namespace

Buffer<RowId> GroupNumbers::number(std::span<const Key> keys, const std::uint32_t* hashes,
                                   Selection& firstRows) {
  Buffer<RowId> groups(keys.size());
  for (std::size_t begin = 0; begin < keys.size(); begin += kKeysPerRound) {
    const std::size_t end = std::min(keys.size(), begin + kKeysPerRound);
    makeRoom(keys_.size() + end - begin);
    Slot* const slots = slots_.data();
    const std::size_t mask = slots_.size() - 1;
    if (slots_.size() > kSlotsThatFitInCache) {
      for (std::size_t row = begin; row < end; ++row) __builtin_prefetch(&slots[homeOf(hashes[row])]);
      for (std::size_t row = begin; row < end; ++row)
        __builtin_prefetch(keys_.data() +
                           std::min<std::size_t>(slots[homeOf(hashes[row])].group, keys_.size()));
    }
    for (std::size_t row = begin; row < end; ++row) {
      const Key& key = keys[row];
      std::size_t at = homeOf(hashes[row]);
      while (slots[at].group != kNoRow && (slots[at].hash != hashes[row] || keys_[slots[at].group] != key))
        at = (at + 1) & mask;
      if (slots[at].group == kNoRow) {
        slots[at] = {hashes[row], static_cast<RowId>(keys_.size())};
        firstRows.rows.append(static_cast<RowId>(row));
        keys_.append(key.isLong() ? Key::ofLong(arena_.copy(key.longBytes())) : key);
      }
      groups[row] = slots[at].group;
    }
  }
  return groups;
}

Buffer<RowId> GroupNumbers::number(std::span<const Key> keys, Selection& firstRows) {
  Buffer<std::uint32_t> hashes(keys.size());
  std::ranges::transform(keys, hashes.begin(), [](const Key& key) { return hashKey(key) >> 32U; });
  return number(keys, hashes.data(), firstRows);
}

Buffer<RowId> GroupNumbers::numberRows(std::span<const SharedValues> columns, std::size_t rowCount,
                                       Selection& firstRows) {
  TextArena arena;
  return number(encodeKeys(columns, rowCount, NullKeys::FormGroups, arena), firstRows);
}

// A table that fits in cache is kept roomier, which saves mispredicted collisions.
void GroupNumbers::makeRoom(std::size_t keyCount) {
  const std::size_t wanted =
      std::min(std::clamp(kSlotsThatFitInCache, 2 * keyCount, 8 * keyCount), kMostSlots);
  if (wanted <= slots_.size()) return;
  const Buffer<Slot> old = std::exchange(slots_, Buffer<Slot>(std::bit_ceil(wanted), {0, kNoRow}));
  for (const Slot& slot : old) {
    if (slot.group == kNoRow) continue;
    std::size_t at = homeOf(slot.hash);
    while (slots_[at].group != kNoRow) at = (at + 1) & (slots_.size() - 1);
    slots_[at] = slot;
  }
}

}  // namespace tenon
