#pragma once

#include <xxhash.h>

#include "core/io/parquet/plain_values.hpp"

namespace tenon::pq {

/// Numbers different values in the order in which they first come. A Key is a value's bytes, as a view or as
/// an integer of that width.
template <class Key>
class Numbering {
 public:
  RowId operator()(std::string_view value) {
    const Key key = keyOf(value);
    RowId& slot = slotOf(key);
    if (slot != kNoRow) return slot;
    slot = static_cast<RowId>(keys_.size());
    keys_.append(key);
    entries.append(value);
    if (keys_.size() * 3 > slots_.size()) grow();
    return static_cast<RowId>(keys_.size() - 1);
  }

  Buffer<std::string_view> entries;

 private:
  static Key keyOf(std::string_view value) {
    if constexpr (std::is_integral_v<Key>)
      return load<Key>(value.data());
    else
      return value;
  }

  static std::uint64_t hashOf(Key key) {
    if constexpr (std::is_integral_v<Key>) {
      const __uint128_t product = __uint128_t{key} * 0x9E3779B97F4A7C15U;
      return (static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U)) *
             0x9E3779B97F4A7C15U;
    } else {
      return XXH3_64bits(key.data(), key.size());
    }
  }

  RowId& slotOf(Key key) {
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
