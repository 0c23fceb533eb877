#include "core/ops/key_index.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <limits>

#include "core/base/vector_clones.hpp"

namespace tenon {
namespace {

// Lookups go in groups: first ask memory for every slot of the group, then use them.
constexpr std::size_t kLookupGroup = 128;
constexpr std::size_t kInsertLookAhead = 24;

// A direct table may be this much sparser than its rows before it would outgrow a hashed one.
constexpr std::uint64_t kDirectSlotsPerRow = 8;
constexpr std::uint64_t kSmallTableSlots = 1U << 15U;

template <class T>
Buffer<T> zeroed(std::size_t size, const Workers& workers) {
  Buffer<T> buffer(size);
  workers.forEachRange(
      size, [&](std::size_t begin, std::size_t end) { std::fill(&buffer[begin], &buffer[end], 0); });
  return buffer;
}

// Fills a vacant slot and returns 0, or returns what is there.
template <class T>
T claim(T& slot, T value) {
  std::atomic_ref<T> shared(slot);
  T seen = shared.load(std::memory_order_relaxed);
  if (seen == 0) shared.compare_exchange_strong(seen, value, std::memory_order_relaxed);
  return seen;
}

std::uint64_t tagOf(std::uint64_t hash) { return hash << 32U; }
bool hasTag(std::uint64_t slot, std::uint64_t hash) { return (slot ^ tagOf(hash)) >> 32U == 0; }
RowId rowIn(std::uint64_t slot) { return static_cast<RowId>(slot) - 1; }

std::uint64_t offsetFrom(std::int64_t lowest, std::int64_t value) {
  return static_cast<std::uint64_t>(value) - static_cast<std::uint64_t>(lowest);
}

TENON_VECTOR_CLONES void lookUp(std::span<const std::int64_t> values, std::int64_t lowest,
                                std::span<const RowId> table, RowId* __restrict heads) {
  for (std::size_t row = 0; row < values.size(); ++row)
    heads[row] =
        static_cast<RowId>(std::min<std::uint64_t>(offsetFrom(lowest, values[row]), table.size() - 1));
#pragma GCC unroll 4
  for (std::size_t row = 0; row < values.size(); ++row) heads[row] = table[heads[row]] - 1;
}

}  // namespace

Buffer<RowId> KeyIndex::build(Values ints, const Workers& workers) {
  std::int64_t highest = std::numeric_limits<std::int64_t>::min();
  lowest_ = std::numeric_limits<std::int64_t>::max();
  for (std::size_t row = 0; row < ints.size; ++row) {
    if (ints.isNull(row)) continue;
    lowest_ = std::min(lowest_, ints.ints[row]);
    highest = std::max(highest, ints.ints[row]);
  }
  const std::uint64_t range = offsetFrom(lowest_, highest);
  if (range > std::clamp<std::uint64_t>(kDirectSlotsPerRow * ints.size, kSmallTableSlots, kNoRow - 1)) {
    TextArena unused;
    const SharedValues column = std::make_shared<Values>(std::move(ints));
    return build(encodeKeys({&column, 1}, column->size, NullKeys::MatchNothing, unused), workers);
  }

  direct_ = zeroed<RowId>(range + 2, workers);
  Buffer<RowId> heads(ints.size);
  workers.forEachRange(ints.size, [&](std::size_t begin, std::size_t end) {
    const auto slot = [&](std::size_t row) {
      return &direct_[std::min(offsetFrom(lowest_, ints.ints[row]), range)];
    };
    for (std::size_t row = begin; row < end; ++row) {
      __builtin_prefetch(slot(std::min(row + kInsertLookAhead, end - 1)), 1);
      const auto own = static_cast<RowId>(row + 1);
      const RowId seen = ints.isNull(row) ? 0 : claim(*slot(row), own);
      heads[row] = ints.isNull(row) ? kNoRow : (seen == 0 ? own : seen) - 1;
    }
  });
  return heads;
}

Buffer<RowId> KeyIndex::build(Buffer<Key> keys, const Workers& workers) {
  keys_ = std::move(keys);
  // A table that fits in cache is made roomier, which saves mispredicted collisions.
  const std::size_t wanted =
      std::max(std::min<std::size_t>(keys_.size() * 8, kSmallTableSlots), keys_.size() * 7 / 4);
  slots_ = zeroed<std::uint64_t>(std::bit_ceil(wanted + 2), workers);
  shift_ = static_cast<unsigned>(64 - std::countr_zero(slots_.size()));

  Buffer<RowId> heads(keys_.size());
  workers.forEachRange(keys_.size(), [&](std::size_t begin, std::size_t end) {
    std::array<std::uint64_t, kLookupGroup> hashes{};
    for (; begin < end; begin += kLookupGroup) {
      const std::size_t count = std::min(kLookupGroup, end - begin);
      for (std::size_t i = 0; i < count; ++i) {
        hashes[i] = hashKey(keys_[begin + i]);
        __builtin_prefetch(&slots_[hashes[i] >> shift_], 1);
      }
      for (std::size_t i = 0; i < count; ++i)
        heads[begin + i] = insert(static_cast<RowId>(begin + i), hashes[i]);
    }
  });
  return heads;
}

RowId KeyIndex::insert(RowId row, std::uint64_t hash) {
  if (keys_[row].isMissing()) return kNoRow;
  for (std::size_t at = hash >> shift_;; at = (at + 1) & (slots_.size() - 1)) {
    const std::uint64_t seen = claim(slots_[at], tagOf(hash) | (row + 1));
    if (seen == 0) return row;
    if (hasTag(seen, hash) && keys_[rowIn(seen)] == keys_[row]) return rowIn(seen);
  }
}

Buffer<RowId> KeyIndex::find(std::span<const SharedValues> columns, std::size_t rowCount) const {
  if (!direct_.empty()) return findDirect(*columns[0]);
  TextArena arena;
  return findHashed(encodeKeys(columns, rowCount, NullKeys::MatchNothing, arena));
}

Buffer<RowId> KeyIndex::findDirect(const Values& ints) const {
  Buffer<RowId> heads(ints.size);
  lookUp(ints.ints, lowest_, direct_, heads.data());
  for (std::size_t row = 0; row < ints.states.size(); ++row)
    if (ints.isNull(row)) heads[row] = kNoRow;
  return heads;
}

RowId KeyIndex::search(const Key& key, std::uint64_t hash) const {
  for (std::size_t at = hash >> shift_;; at = (at + 1) & (slots_.size() - 1))
    if (slots_[at] == 0 || (hasTag(slots_[at], hash) && keys_[rowIn(slots_[at])] == key))
      return rowIn(slots_[at]);
}

// Hits, misses and collisions come in no order that a processor could foresee. So the two slots from a key's
// home on are tried without a branch, and only the keys that this leaves open are searched for.
Buffer<RowId> KeyIndex::findHashed(const Buffer<Key>& keys) const {
  Buffer<RowId> heads(keys.size(), kNoRow);
  if (keys_.empty()) return heads;
  const std::uint64_t* const slots = slots_.data();
  const Key* const held = keys_.data();
  const std::size_t mask = slots_.size() - 1;
  const unsigned shift = shift_;
  std::array<std::uint64_t, kLookupGroup> hashes{};
  std::array<std::uint32_t, kLookupGroup> open{};
  for (std::size_t begin = 0; begin < keys.size(); begin += kLookupGroup) {
    const std::size_t count = std::min(kLookupGroup, keys.size() - begin);
    const Key* const wanted = &keys[begin];
    RowId* const found = &heads[begin];
    for (std::size_t i = 0; i < count; ++i) {
      hashes[i] = hashKey(wanted[i]);
      __builtin_prefetch(&slots[hashes[i] >> shift]);
    }
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t home = hashes[i] >> shift;
      const bool isTaken = (slots[home] != 0) & !hasTag(slots[home], hashes[i]);
      found[i] = rowIn(slots[(home + std::size_t{isTaken}) & mask]);
      __builtin_prefetch(held + rowOrFirst(found[i]));
    }
    std::size_t openCount = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
      const bool differs = !held[rowOrFirst(found[i])].isIdentical(wanted[i]);
      open[openCount] = i;
      openCount += std::size_t{differs} & std::size_t{found[i] != kNoRow};
    }
    for (const std::uint32_t i : std::span(open).first(openCount)) held[found[i]].prefetchBytes();
    for (const std::uint32_t i : std::span(open).first(openCount)) found[i] = search(wanted[i], hashes[i]);
  }
  return heads;
}

}  // namespace tenon
