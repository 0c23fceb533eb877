// The streamed side of a hash join. It works on row numbers alone: no cell is touched but the keys.
//
// Both sides share one schema, each with the other's columns absent, so a match is just the two merged. Rows
// keep the order of the stream, a key's matches come in the table's order, and the table's unmatched rows
// last.
#pragma once

#include <atomic>
#include <mutex>

#include "core/ops/join_build.hpp"
#include "core/ops/match_counts.hpp"

namespace tenon {

class JoinProbe final : public Operator {
 public:
  struct Options {
    Schema schema;
    FieldMask payload;  ///< The streamed columns that go on.
    std::vector<KeyColumn> keys;
    bool keepsStreamed = false;  ///< Whether streamed rows without a match go on.
    bool tracksTable = false;    ///< Needed by `unmatchedRows`, and for all of `tableCounts`.
  };

  JoinProbe(std::shared_ptr<const JoinTable> table, Options options);

  void apply(Batch batch, const Emit& emit) const override;
  double expansion() const override { return table_->expectedMatches(); }

  /// These three are for when the stream has ended.
  MatchCounts streamedCounts() const;
  MatchCounts tableCounts() const;
  /// The table's rows that nothing matched, with null for the streamed columns.
  static std::shared_ptr<Source> unmatchedRows(std::shared_ptr<const JoinProbe> probe);

 private:
  class UnmatchedSource;

  void prepare(const Batch& batch) const;
  void watch(const Batch& batch, const Buffer<RowId>& heads, std::size_t misses) const;
  std::optional<std::size_t> sharedPlaceholder() const;
  bool wasMatched(RowId row) const;
  void emitSingleMatches(Batch batch, Buffer<RowId> heads, std::size_t misses, const Emit& emit) const;
  void emitAllMatches(const Batch& batch, const Buffer<RowId>& heads, const Emit& emit) const;
  Batch merged(Batch streamed, Selection tableRows) const;

  std::shared_ptr<const JoinTable> table_;
  Options options_;

  mutable std::atomic<std::uint64_t> streamed_ = 0;
  mutable std::atomic<std::uint64_t> streamedUnmatched_ = 0;
  mutable std::atomic<std::uint64_t> streamedNullKeys_ = 0;
  mutable std::atomic<bool> streamedRepeats_ = false;
  mutable std::array<std::atomic<std::uint64_t>, kPlaceholderKeys.size()> placeholderHits_{};
  mutable KeySample firstSample_;
  mutable KeySample unmatchedSample_;

  // The first batch sets these, since the table is empty until then.
  mutable std::once_flag firstBatch_;
  mutable Buffer<RowId> placeholderHeads_;  ///< For each of kPlaceholderKeys, if the table repeats it.
  mutable Buffer<std::uint8_t> matched_;    ///< By head: 0 for no match, 1 for one, 3 for more.
  mutable Batch layout_;  ///< Some streamed batch, to give unmatched rows the same encodings.
};

}  // namespace tenon
