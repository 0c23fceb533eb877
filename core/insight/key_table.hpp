// Weighted keys in any number. Two tables that are too large to meet in memory meet a partition at a time,
// and since a key's rows are all in one partition, the figures of the partitions add up.
#pragma once

#include "core/insight/key_match.hpp"
#include "core/spill/spilled_rows.hpp"

namespace tenon {

struct KeyTable {
  WeightedRows rows;  ///< With a file it has no rows, but still tells the columns and their types.
  /// One partition, of the columns that are not null and then the weights.
  std::shared_ptr<const SpilledRows> file = nullptr;
};

/// One pass over the step, or none if the cache has it. The columns come in the order of `fields`.
KeyTable frequenciesOf(Runner& runner, StepId step, std::span<const std::size_t> fields);

/// Joins pieces with the same columns into one table. A key may then be in it more than once.
class KeyTableBuilder {
 public:
  explicit KeyTableBuilder(const Runner& runner) : runner_(runner) {}
  /// The most rows that a piece should have.
  std::size_t pieceRows() const;
  void add(WeightedRows piece);
  /// After one piece at least.
  KeyTable finish();

 private:
  void spill(const WeightedRows& piece);

  const Runner& runner_;
  std::optional<WeightedRows> first_;
  std::shared_ptr<SpilledRows> file_;
};

struct KeySide {
  KeyTable table;
  std::vector<std::size_t> columns;  ///< Those that are compared, in turn.

  /// On all its columns.
  static KeySide whole(KeyTable table);
};

/// Gets some rows of both tables, with all their columns, and how they meet.
using VisitMatch =
    std::function<void(const WeightedRows& joined, const WeightedRows& added, const KeyMatch&)>;

/// Calls `visit` once if both are in memory, and otherwise at least once.
void matchKeys(const Runner& runner, const KeySide& joined, const KeySide& added, const VisitMatch& visit);

/// As `KeyMatch::measure`, of all partitions. `alsoVisit` sees each.
StageInsight measureKeys(const Runner& runner, const KeySide& joined, const KeySide& added,
                         const VisitMatch& alsoVisit = {});

}  // namespace tenon
