// Any number of key columns as one 16-byte value, so that joins and groups each need just one hash table.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "core/table/values.hpp"

namespace tenon {

/// Up to 15 bytes of encoded columns sit in the key itself, with their count in the last byte. A longer key
/// points to its bytes, and that last byte is kLong.
struct Key {
  static constexpr std::uint64_t kLong = std::uint64_t{0xFF} << 56U;
  static constexpr std::uint64_t kMissing = std::uint64_t{0xFE} << 56U;

  std::uint64_t low;
  std::uint64_t high;

  bool isLong() const { return high >= kLong; }
  bool isMissing() const { return high == kMissing; }
  static Key ofLong(std::string_view bytes);
  std::string_view longBytes() const;

  /// Takes no branch, and is false for long keys whose equal bytes lie apart.
  bool isIdentical(const Key& other) const { return ((low ^ other.low) | (high ^ other.high)) == 0; }
  void prefetchBytes() const {
    if (isLong()) __builtin_prefetch(std::bit_cast<const char*>(low));
  }
  bool operator==(const Key& other) const {
    return high == other.high && (low == other.low || (isLong() && longBytes() == other.longBytes()));
  }
};

std::uint64_t hashLongKey(const Key& key);

inline std::uint64_t hashKey(const Key& key) {
  if (key.isLong()) [[unlikely]]
    return hashLongKey(key);
  const auto product =
      static_cast<__uint128_t>(key.low ^ 0xA0761D6478BD642FULL) * (key.high ^ 0xE7037ED1A0B428DBULL);
  return (static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U)) *
         0x9E3779B97F4A7C15ULL;
}

enum class NullKeys : std::uint8_t {
  MatchNothing,  ///< A row with a null or NaN gets a missing key.
  FormGroups,
};

/// Of the first `rowCount` rows. Equal rows get equal keys, given columns of the same types. Long keys' bytes
/// go to `arena`.
Buffer<Key> encodeKeys(std::span<const SharedValues> columns, std::size_t rowCount, NullKeys nulls,
                       TextArena& arena);

}  // namespace tenon
