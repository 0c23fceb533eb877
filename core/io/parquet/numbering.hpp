#pragma once

#include <xxhash.h>

#include <array>

#include "core/io/parquet/plain_values.hpp"

namespace tenon::pq {

/// A padded text as a key. Short ones, which are the ones that repeat, are told apart without a call.
struct TextKey {
  explicit TextKey(std::string_view itsText) : text(itsText) {
    const __uint128_t mask = text.size() < 16 ? (__uint128_t{1} << (8 * text.size())) - 1 : ~__uint128_t{0};
    start = load<__uint128_t>(text.data()) & mask;
  }
  bool operator==(const TextKey& other) const {
    return start == other.start && text.size() == other.text.size() &&
           (text.size() <= 16 || text == other.text);
  }

  __uint128_t start;
  std::string_view text;
};

/// Numbers different values in the order in which they first come. A Key is a value's bytes, as a TextKey or
/// as an integer of that width.
template <class Key>
class Numbering {
 public:
  [[gnu::noinline]] RowId operator()(std::string_view value) {
    const Key key = keyOf(value);
    RowId& slot = slotOf(key);
    if (slot != kNoRow) return slot;
    slot = static_cast<RowId>(keys_.size());
    keys_.append(key);
    entries.append(value);
    if (keys_.size() * 4 > slots_.size()) grow();
    return static_cast<RowId>(keys_.size() - 1);
  }

  /// The same for values as `forEachPlain` takes them. They go in rounds: first ask memory for each one's
  /// slot, then for the key in it, and then use them.
  void numberAll(const Buffer<char>& plain, std::size_t width, RowId* out) {
    constexpr std::size_t kRound = 128;
    std::array<std::string_view, kRound> values;
    std::size_t count = 0;
    const auto finishRound = [&] {
      for (std::size_t i = 0; i < count; ++i) {
        out[i] = slots_[out[i]];
        __builtin_prefetch(keys_.data() + rowOrFirst(out[i]));
      }
      for (std::size_t i = 0; i < count; ++i)
        if (out[i] == kNoRow || keys_[out[i]] != keyOf(values[i])) out[i] = (*this)(values[i]);
      out += std::exchange(count, 0);
    };
    forEachPlain(plain, std::is_integral_v<Key> ? sizeof(Key) : width, [&](std::string_view value) {
      out[count] = static_cast<RowId>(hashOf(keyOf(value)) >> (64U - bits_));
      __builtin_prefetch(&slots_[out[count]]);
      values[count++] = value;
      if (count == kRound) finishRound();
      return true;
    });
    finishRound();
  }

  Buffer<std::string_view> entries;

 private:
  static Key keyOf(std::string_view value) {
    if constexpr (std::is_integral_v<Key>)
      return load<Key>(value.data());
    else
      return Key(value);
  }

  static std::uint64_t hashOf(std::uint64_t word) {
    const __uint128_t product = __uint128_t{word} * 0x9E3779B97F4A7C15U;
    return (static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U)) *
           0x9E3779B97F4A7C15U;
  }

  static std::uint64_t hashOf(const TextKey& key) {
    if (key.text.size() > 16) return XXH3_64bits(key.text.data(), key.text.size());
    return hashOf(hashOf(static_cast<std::uint64_t>(key.start)) +
                  static_cast<std::uint64_t>(key.start >> 64U));
  }

  RowId& slotOf(const Key& key) {
    std::size_t at = hashOf(key) >> (64U - bits_);
    while (slots_[at] != kNoRow && keys_[slots_[at]] != key) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }

  void grow() {
    bits_ += 2;
    slots_.assign(std::size_t{1} << bits_, kNoRow);
    for (RowId code = 0; code < keys_.size(); ++code) slotOf(keys_[code]) = code;
  }

  unsigned bits_ = 8;
  Buffer<RowId> slots_ = Buffer<RowId>(std::size_t{1} << bits_, kNoRow);
  Buffer<Key> keys_;
};

}  // namespace tenon::pq
