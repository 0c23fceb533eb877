#include "core/ops/keys.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace tenon {
namespace {

// Each column is a byte that counts its bytes, then those bytes. Rows are drafted a column at a time in slots
// wide enough to take a blind 16-byte store at any offset that a short key can reach.
constexpr std::size_t kShortKeyBytes = 15;
constexpr std::size_t kDraftBytes = 32;
constexpr std::size_t kDraftRows = 256;
constexpr char kNullPart = '\xFF';

struct Drafts {
  std::array<char, kDraftBytes * kDraftRows> bytes;
  std::array<std::uint32_t, kDraftRows> sizes;
};

// Small magnitudes of either sign get few bytes.
std::uint64_t wordOf(std::int64_t value) {
  return (static_cast<std::uint64_t>(value) << 1U) ^ static_cast<std::uint64_t>(value >> 63);
}

// One word for both zeros and one for all NaNs. Round numbers end in zero bytes, so the swap shortens them.
std::uint64_t wordOf(double value) {
  return std::byteswap(std::bit_cast<std::uint64_t>(std::isnan(value) ? std::nan("") : value + 0.0));
}

template <class T>
std::size_t writePart(char* out, T value) {
  const std::uint64_t word = wordOf(value);
  std::memcpy(out, &word, sizeof word);
  return static_cast<std::size_t>(71 - std::countl_zero(word | 1U)) / 8;
}

std::size_t writePart(char* out, std::string_view text) {
  std::memcpy(out, text.data(), kShortKeyBytes + 1);
  return std::min(text.size(), kShortKeyBytes);
}

template <class T>
void draftColumn(const T* values, const CellState* states, std::size_t count, Drafts& drafts) {
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t at = std::min<std::size_t>(drafts.sizes[i], kShortKeyBytes);
    char* out = &drafts.bytes[i * kDraftBytes + at];
    const bool isNull = states != nullptr && states[i] != CellState::Present;
    const std::size_t size = isNull ? 0 : writePart(out + 1, values[i]);
    out[0] = isNull ? kNullPart : static_cast<char>(size);
    drafts.sizes[i] = static_cast<std::uint32_t>(at + 1 + size);
  }
}

void draftColumn(const Values& column, std::size_t begin, std::size_t count, Drafts& drafts) {
  const CellState* states = column.states.empty() ? nullptr : &column.states[begin];
  if (holdsInts(column.type))
    draftColumn(&column.ints[begin], states, count, drafts);
  else if (column.type == Type::Double)
    draftColumn(&column.doubles[begin], states, count, drafts);
  else if (holdsTexts(column.type))
    draftColumn(&column.texts[begin], states, count, drafts);
}

Key shortKey(const char* draft, std::size_t size) {
  static constexpr auto kMasks = [] {
    std::array<Key, kShortKeyBytes + 1> masks{};
    for (std::size_t bytes = 0; bytes < masks.size(); ++bytes) {
      const __uint128_t mask = (__uint128_t{1} << (8 * bytes)) - 1;
      masks[bytes] = {static_cast<std::uint64_t>(mask), static_cast<std::uint64_t>(mask >> 64U)};
    }
    return masks;
  }();
  Key key{};
  std::memcpy(&key, draft, sizeof key);
  return {key.low & kMasks[size].low, (key.high & kMasks[size].high) | (std::uint64_t{size} << 56U)};
}

// Each column is a word, which for text is its size and is followed by its bytes, and a byte that tells null.
Key longKey(std::span<const SharedValues> columns, std::size_t row, TextArena& arena) {
  constexpr std::size_t kPartBytes = sizeof(std::uint64_t) + 1;
  std::size_t size = 0;
  for (const SharedValues& column : columns)
    size += kPartBytes + (column->texts.empty() ? 0 : column->texts[row].size());
  char* const begin = arena.allocate(size);
  char* out = begin;
  for (const SharedValues& column : columns) {
    const std::string_view text = column->texts.empty() ? kNoText : column->texts[row];
    std::uint64_t word = text.size();
    if (holdsInts(column->type)) word = wordOf(column->ints[row]);
    if (column->type == Type::Double) word = wordOf(column->doubles[row]);
    std::memcpy(out, &word, sizeof word);
    out[sizeof word] = column->isNull(row) ? kNullPart : '\0';
    out = copyPadded(out + kPartBytes, text);
  }
  return Key::ofLong({begin, size});
}

void markMissing(const Values& column, Buffer<Key>& keys) {
  for (std::size_t row = 0; row < column.states.size(); ++row)
    if (column.isNull(row)) keys[row] = {0, Key::kMissing};
  for (std::size_t row = 0; row < column.doubles.size(); ++row)
    if (std::isnan(column.doubles[row])) keys[row] = {0, Key::kMissing};
}

}  // namespace

Key Key::ofLong(std::string_view bytes) {
  return {std::bit_cast<std::uint64_t>(bytes.data()), kLong | bytes.size()};
}

std::string_view Key::longBytes() const { return {std::bit_cast<const char*>(low), high & ~kLong}; }

std::uint64_t hashLongKey(const Key& key) {
  return XXH3_64bits(key.longBytes().data(), key.longBytes().size());
}

Buffer<Key> encodeKeys(std::span<const SharedValues> columns, std::size_t rowCount, NullKeys nulls,
                       TextArena& arena) {
  Buffer<Key> keys(rowCount);
  Drafts drafts{};
  for (std::size_t begin = 0; begin < rowCount; begin += kDraftRows) {
    const std::size_t count = std::min(kDraftRows, rowCount - begin);
    drafts.sizes.fill(0);
    for (const SharedValues& column : columns) draftColumn(*column, begin, count, drafts);
    for (std::size_t i = 0; i < count; ++i) {
      keys[begin + i] = drafts.sizes[i] <= kShortKeyBytes
                            ? shortKey(&drafts.bytes[i * kDraftBytes], drafts.sizes[i])
                            : longKey(columns, begin + i, arena);
    }
  }
  if (nulls == NullKeys::MatchNothing)
    for (const SharedValues& column : columns) markMissing(*column, keys);
  return keys;
}

}  // namespace tenon
