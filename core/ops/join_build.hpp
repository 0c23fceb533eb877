// The side of a hash join that is held in memory, shared by every worker that streams the other side.
#pragma once

#include <span>

#include "core/exec/stream.hpp"
#include "core/ops/join_keys.hpp"
#include "core/ops/join_watch.hpp"
#include "core/ops/key_index.hpp"
#include "core/table/table_builder.hpp"

namespace tenon {

/// A sink until it has finished, and read-only from then on.
class JoinTable final : public Sink {
 public:
  /// It keeps the `payload` columns, and needs the key columns only on the way in.
  JoinTable(const Schema& schema, const FieldMask& payload, std::vector<KeyColumn> keys,
            std::size_t workerCount);

  std::unique_ptr<Part> newPart(std::size_t worker) override;
  void finish(const Workers& workers) override;

  const Batch& rows() const { return rows_; }
  std::size_t widestRow() const { return widestRow_; }
  /// The first rows' keys, if any is text.
  const std::vector<SharedValues>& sampledKeys() const { return sampledKeys_; }
  const KeyIndex& index() const { return index_; }

  bool hasDuplicates() const { return !members_.empty(); }
  /// The row that stands for all with this row's key; kNoRow if the key is missing.
  RowId headOf(RowId row) const { return heads_[row]; }
  /// If there are duplicates: all rows with this head's key, in order.
  std::span<const RowId> membersOf(RowId head) const {
    return {&members_[firstMember_[head]], &members_[firstMember_[head + 1]]};
  }
  /// How many rows a probe meets, if its keys are spread like the table's.
  double expectedMatches() const { return expectedMatches_; }

 private:
  class BuildPart;

  bool hasOneIntKey() const { return keyColumns_.size() == 1 && keyColumns_[0].comparedAs == Type::Int; }
  void groupDuplicates(const Workers& workers);

  std::vector<KeyColumn> keyColumns_;
  TableBuilder builder_;
  KeySample sample_;
  std::vector<SharedValues> sampledKeys_;
  Values intKeys_{Type::Int, 0};
  Buffer<Key> keys_;

  Batch rows_;
  KeyIndex index_;
  Buffer<RowId> heads_;
  Buffer<RowId> firstMember_;
  Buffer<RowId> members_;
  double expectedMatches_ = 1;
  std::size_t widestRow_ = 0;
};

}  // namespace tenon
