// The groups of a Combine, split by hash into shards so that workers merge into them at the same time. Every
// shard takes the pieces in the order of their rows, so the result does not depend on who merges what.
#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <mutex>

#include "core/exec/workers.hpp"
#include "core/ops/accumulators.hpp"
#include "core/ops/group_numbers.hpp"
#include "core/table/table_builder.hpp"

namespace tenon {

inline constexpr std::size_t kMostGroupShards = 32;

/// What one batch adds: an entry for each of its groups, or else for each of its rows.
struct GroupPiece {
  /// Orders the entries by shard. `keyColumns` has a row for each.
  GroupPiece(Batch keyColumns, std::size_t shardCount);

  Batch keyColumns;
  TextArena arena;
  /// By entry: its row of `keyColumns`, its key and the upper half of that key's hash.
  std::shared_ptr<Selection> rows = std::make_shared<Selection>();
  Buffer<Key> keys;
  Buffer<std::uint32_t> hashes;
  std::array<RowId, kMostGroupShards + 1> shardStarts{};

  /// The caller fills one of these two, with a state or a value for each entry.
  Accumulators states;
  std::vector<SharedValues> values;
};

/// Thread-safe until `finish`.
class GroupTotals {
 public:
  /// It refers to `aggregates`.
  GroupTotals(const Schema& keys, std::span<const Aggregate> aggregates);
  ~GroupTotals();

  std::size_t shardCount() const { return shards_.size(); }

  /// Only queues the piece, so it is quick.
  void add(GroupPiece piece);
  /// Call it once for each `add`, with the memory that the piece keeps in use. It brings the next shards in
  /// turn up to date: the larger the piece, the more, so that the queue's size is bounded.
  void mergeSome(std::size_t pieceBytes);
  /// Of the pieces that all shards have merged.
  std::size_t groupCount();

  /// The key columns and then the aggregates, in the order of the groups' first rows.
  Batch finish(const Workers& workers);

 private:
  struct Queued;
  struct Place {
    RowId shard;
    RowId group;
  };
  struct alignas(64) Shard {
    std::mutex mutex;
    std::size_t nextPiece = 0;
    GroupNumbers numbers;
    Accumulators totals;
  };

  void catchUp(std::size_t shard);
  void merge(Queued& queued, std::size_t shard);
  void retire(Queued& queued, std::size_t shard);

  std::vector<Shard> shards_;
  std::atomic<std::size_t> nextShard_ = 0;

  std::mutex mutex_;  // Guards what follows, but for `keyRows_.keep`, where each shard is a worker.
  std::deque<std::unique_ptr<Queued>> queue_;
  std::size_t retiredCount_ = 0;
  TableBuilder keyRows_;
  Buffer<Place> places_;  ///< Of each of `keyRows_`.
};

}  // namespace tenon
