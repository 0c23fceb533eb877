#pragma once

#include "core/ops/keys.hpp"

namespace tenon {

/// Numbers keys in the order that it first sees them. One thread at a time.
class GroupNumbers {
 public:
  const Buffer<Key>& keys() const { return keys_; }

  /// `firstRows` gets the position of each key that starts a group.
  Buffer<RowId> number(std::span<const Key> keys, Selection& firstRows);
  /// The same for a caller that has the upper half of each key's hash already.
  Buffer<RowId> number(std::span<const Key> keys, const std::uint32_t* hashes, Selection& firstRows);

  /// The same for the rows of some columns, where null is a key like any other.
  Buffer<RowId> numberRows(std::span<const SharedValues> columns, std::size_t rowCount, Selection& firstRows);

 private:
  struct Slot {
    std::uint32_t hash;
    RowId group;
  };

  std::size_t homeOf(std::uint32_t hash) const { return std::uint64_t{hash} * slots_.size() >> 32U; }
  RowId findOrAdd(const Key& key, std::uint32_t hash);
  void makeRoom(std::size_t keyCount);

  Buffer<Slot> slots_;
  Buffer<Key> keys_;
  TextArena arena_;
};

}  // namespace tenon
