#include "core/ops/keys.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <ranges>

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

Key shortKey(const char* bytes, std::size_t size) {
  static constexpr auto kMasks = [] {
    std::array<Key, kShortKeyBytes + 1> masks{};
    for (std::size_t count = 0; count < masks.size(); ++count) {
      const __uint128_t mask = (__uint128_t{1} << (8 * count)) - 1;
      masks[count] = {static_cast<std::uint64_t>(mask), static_cast<std::uint64_t>(mask >> 64U)};
    }
    return masks;
  }();
  Key key{};
  std::memcpy(&key, bytes, sizeof key);
  return {key.low & kMasks[size].low, (key.high & kMasks[size].high) | (std::uint64_t{size} << 56U)};
}

// These two return the rows whose keys are too long.
Buffer<RowId> encodeShortKeys(std::span<const SharedValues> columns, std::span<Key> keys) {
  Drafts drafts{};
  Buffer<RowId> longRows;
  for (std::size_t begin = 0; begin < keys.size(); begin += kDraftRows) {
    const std::size_t count = std::min(kDraftRows, keys.size() - begin);
    drafts.sizes.fill(0);
    for (const SharedValues& column : columns) draftColumn(*column, begin, count, drafts);
    for (std::size_t i = 0; i < count; ++i) {
      if (drafts.sizes[i] <= kShortKeyBytes)
        keys[begin + i] = shortKey(&drafts.bytes[i * kDraftBytes], drafts.sizes[i]);
      else
        longRows.append(static_cast<RowId>(begin + i));
    }
  }
  return longRows;
}

// A lone column needs no counts between parts, and so no draft.
Buffer<RowId> encodeShortKeys(const Values& column, std::span<Key> keys) {
  constexpr Key kNullKey{1, 0};
  constexpr std::uint64_t kOneWord = std::uint64_t{sizeof(std::uint64_t)} << 56U;
  const auto keyOfNumber = [](auto number) { return Key{wordOf(number), kOneWord}; };
  const auto own = std::views::take(keys.size());
  std::ranges::transform(column.ints | own, keys.begin(), keyOfNumber);
  std::ranges::transform(column.doubles | own, keys.begin(), keyOfNumber);
  Buffer<RowId> longRows;
  for (RowId row = 0; const std::string_view text : column.texts | own) {
    if (text.size() > kShortKeyBytes)
      longRows.append(row);
    else
      keys[row] = shortKey(text.data(), text.size());
    ++row;
  }
  for (std::size_t row = 0; row < std::min(keys.size(), column.states.size()); ++row)
    if (column.isNull(row)) keys[row] = kNullKey;
  return longRows;
}

// Each column is a word, which for text is its size and is followed by its bytes, and a byte that tells null.
void addLongKeys(std::span<const SharedValues> columns, std::span<const RowId> rows, Key* keys,
                 TextArena& arena) {
  constexpr std::size_t kPartBytes = sizeof(std::uint64_t) + 1;
  struct Part {
    const std::string_view* texts;
    const std::int64_t* ints;
    const double* doubles;
    const CellState* states;
  };
  Buffer<Part> parts;
  const auto orNull = [](const auto& cells) { return cells.empty() ? nullptr : cells.data(); };
  for (const SharedValues& column : columns)
    parts.append(
        {orNull(column->texts), orNull(column->ints), orNull(column->doubles), orNull(column->states)});
  std::size_t size = rows.size() * parts.size() * kPartBytes;
  for (const Part& part : parts)
    for (std::size_t i = 0; part.texts != nullptr && i < rows.size(); ++i) size += part.texts[rows[i]].size();

  char* out = arena.allocate(size);
  for (const RowId row : rows) {
    const char* const begin = out;
    for (const Part part : parts) {
      const std::string_view text = part.texts != nullptr ? part.texts[row] : kNoText;
      std::uint64_t word = text.size();
      if (part.ints != nullptr) word = wordOf(part.ints[row]);
      if (part.doubles != nullptr) word = wordOf(part.doubles[row]);
      std::memcpy(out, &word, sizeof word);
      out[sizeof word] = part.states != nullptr && part.states[row] != CellState::Present ? kNullPart : '\0';
      out = copyPadded(out + kPartBytes, text);
    }
    keys[row] = Key::ofLong({begin, out});
  }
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
  const Buffer<RowId> longRows =
      columns.size() == 1 ? encodeShortKeys(*columns[0], keys) : encodeShortKeys(columns, keys);
  if (!longRows.empty()) addLongKeys(columns, longRows, keys.data(), arena);
  if (nulls == NullKeys::MatchNothing)
    for (const SharedValues& column : columns) markMissing(*column, keys);
  return keys;
}

}  // namespace tenon
