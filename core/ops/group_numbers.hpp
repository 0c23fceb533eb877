#pragma once

#include "core/ops/keys.hpp"

namespace tenon {

/// Numbers keys in the order that it first sees them. One thread at a time.
class GroupNumbers {
 public:
  const Buffer<Key>& keys() const { return keys_; }

  /// `firstRows` gets the position of each key that starts a group.
  Buffer<RowId> number(std::span<const Key> keys, Selection& firstRows);

  /// The same for the rows of some columns, where null is a key like any other.
  Buffer<RowId> numberRows(std::span<const SharedValues> columns, std::size_t rowCount, Selection& firstRows);

 private:
  static constexpr std::size_t kFirstSize = 4096;

  std::size_t homeOf(const Key& key) const;
  RowId& slotFor(const Key& key);
  void grow();

  Buffer<RowId> slots_ = Buffer<RowId>(kFirstSize, kNoRow);
  Buffer<Key> keys_;
  TextArena arena_;
};

}  // namespace tenon
