// From a key to one of the rows that have it, the key's head. Filled by all workers at once, then only read.
#pragma once

#include <span>

#include "core/exec/workers.hpp"
#include "core/ops/keys.hpp"

namespace tenon {

class KeyIndex {
 public:
  /// Both return each row's head, or kNoRow for a missing key. Integers that lie close together, as ids do,
  /// index an array directly; everything else goes to an open-addressing table.
  Buffer<RowId> build(Values ints, const Workers& workers);
  Buffer<RowId> build(Buffer<Key> keys, const Workers& workers);

  /// The head for each row of the key columns, or kNoRow.
  Buffer<RowId> find(std::span<const SharedValues> columns, std::size_t rowCount) const;

 private:
  Buffer<RowId> findDirect(const Values& ints) const;
  Buffer<RowId> findHashed(const Buffer<Key>& keys) const;
  RowId search(const Key& key, std::uint64_t hash) const;
  RowId insert(RowId row, std::uint64_t hash);

  // Both tables hold a row number plus one, so that zero is vacant and reads as kNoRow.
  std::int64_t lowest_ = 0;
  Buffer<RowId> direct_;  ///< Has one vacant entry more than the range, where other keys are sent.

  Buffer<Key> keys_;
  Buffer<std::uint64_t> slots_;  ///< The row in the low half, and part of the hash in the high one.
  unsigned shift_ = 0;
};

}  // namespace tenon
