// A join whose held side does not fit in memory: the ordinary table and probe, on one partition at a time.
// Rows come by partition, and within one as from a join in memory.
#pragma once

#include "core/ops/join_probe.hpp"
#include "core/spill/key_partitions.hpp"

namespace tenon {

class PartitionedJoin final : public LegSeries {
 public:
  struct Options {
    FieldMask heldPayload;
    std::vector<KeyColumn> heldKeys;
    bool keepsHeld = false;  ///< Whether held rows without a match go on.
    JoinProbe::Options probe;
    std::size_t workerCount = 1;
    std::uint64_t weight = 0;
  };

  /// The partitions need only be filled by the time that it is read.
  PartitionedJoin(KeyPartitions held, KeyPartitions streamed, Options options, SharedSpace space);

  std::uint64_t weight() const override { return options_.weight; }
  double shareDone() const override;
  std::generator<Leg> legs(RunPass run) override;

  /// To be fed beside the held side's partitions, since no one partition is a sample of its keys.
  std::shared_ptr<Sink> makeSampler();
  /// These two are as JoinProbe's, for when the last leg has ended.
  MatchCounts streamedCounts() const;
  MatchCounts tableCounts() const;

 private:
  std::generator<Leg> joinWhole(PartitionPair pair, RunPass run);
  std::generator<Leg> joinInSlices(PartitionPair pair, RunPass run);
  std::generator<Leg> probe(std::shared_ptr<const JoinTable> table, std::shared_ptr<Source> streamed,
                            bool isSlice);
  std::shared_ptr<const JoinTable> tableOf(const Blocks& held, const RunPass& run) const;
  Buffer<RowId> headsIn(const JoinTable& table, const Batch& streamed) const;
  void addCounts(const JoinProbe& probe, const JoinTable& table, bool isSlice);

  KeyPartitions held_;
  KeyPartitions streamed_;
  Options options_;
  SharedSpace space_;
  std::uint64_t rowCount_ = 1;  ///< Of both sides.
  MatchCounts heldCounts_;
  MatchCounts streamedCounts_;
  mutable KeySample heldSample_;
  mutable KeySample missSample_;
};

}  // namespace tenon
