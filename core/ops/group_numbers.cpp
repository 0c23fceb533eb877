#include "core/ops/group_numbers.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace tenon {

namespace {

// Keys go in rounds: first ask memory for each one's slot, then for the key in it, and then use them.
constexpr std::size_t kKeysPerRound = 128;
constexpr std::size_t kSlotsThatFitInCache = 1U << 12U;
constexpr std::size_t kMostSlots = std::size_t{1} << 32U;

}  // namespace

inline RowId GroupNumbers::findOrAdd(const Key& key, std::uint32_t hash) {
  Slot* const slots = slots_.data();
  std::size_t at = homeOf(hash);
  while (slots[at].group != kNoRow && (slots[at].hash != hash || keys_[slots[at].group] != key))
    at = (at + 1) & (slots_.size() - 1);
  if (slots[at].group == kNoRow) {
    slots[at] = {hash, static_cast<RowId>(keys_.size())};
    keys_.append(key.isLong() ? Key::ofLong(arena_.copy(key.longBytes())) : key);
  }
  return slots[at].group;
}

// As in KeyIndex, two slots are tried without a branch, and only the keys that this leaves open are searched
// for.
Buffer<RowId> GroupNumbers::number(std::span<const Key> keys, const std::uint32_t* hashes,
                                   Selection& firstRows) {
  Buffer<RowId> groups(keys.size());
  std::array<RowId, kKeysPerRound> open;
  for (std::size_t begin = 0; begin < keys.size(); begin += kKeysPerRound) {
    const std::size_t end = std::min(keys.size(), begin + kKeysPerRound);
    makeRoom(keys_.size() + end - begin);
    const Slot* const slots = slots_.data();
    if (slots_.size() > kSlotsThatFitInCache)
      for (std::size_t row = begin; row < end; ++row) __builtin_prefetch(&slots[homeOf(hashes[row])]);
    for (std::size_t row = begin; row < end; ++row) {
      const std::size_t home = homeOf(hashes[row]);
      const bool isTaken = slots[home].hash != hashes[row];
      const Slot slot = slots[(home + std::size_t{isTaken}) & (slots_.size() - 1)];
      groups[row] = slot.group | (RowId{slot.hash == hashes[row]} - 1);
      __builtin_prefetch(keys_.data() + rowOrFirst(groups[row]));
    }
    std::size_t openCount = 0;
    for (std::size_t row = begin; row < end; ++row) {
      open[openCount] = static_cast<RowId>(row);
      openCount += std::size_t{groups[row] == kNoRow} |
                   std::size_t{keys_.empty() || !keys_[rowOrFirst(groups[row])].isIdentical(keys[row])};
    }
    for (const RowId row : std::span(open).first(keys_.empty() ? 0 : openCount))
      keys_[rowOrFirst(groups[row])].prefetchBytes();
    for (const RowId row : std::span(open).first(openCount)) {
      const std::size_t before = keys_.size();
      groups[row] = findOrAdd(keys[row], hashes[row]);
      if (keys_.size() > before) firstRows.rows.append(row);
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
