#include "core/spill/partitioned_combine.hpp"

#include "core/ops/collect.hpp"
#include "core/spill/memory_budget.hpp"

namespace tenon {
namespace {

class PartitionedCombine final : public LegSeries {
 public:
  PartitionedCombine(KeyPartitions rows, Schema keys, std::vector<Aggregate> aggregates, SharedSpace space,
                     std::uint64_t weight)
      : rows_(std::move(rows)),
        keys_(std::move(keys)),
        aggregates_(std::move(aggregates)),
        space_(std::move(space)),
        weight_(weight) {}

  std::uint64_t weight() const override { return weight_; }
  double shareDone() const override {
    return static_cast<double>(rowsDone_) / static_cast<double>(rowCount_);
  }

  std::generator<Leg> legs(RunPass run) override {
    rowsDone_ = 0;
    rowCount_ = 1;
    for (std::size_t p = 0; p < rows_.count(); ++p) rowCount_ += rows_[p].rowCount();
    return legsOf(rows_, rowCount_, std::move(run));
  }

 private:
  // Many rows may be few groups, so a partition is divided only once its groups have overflowed. One that
  // a division left whole is a single group's list, which has to fit.
  std::generator<Leg> legsOf(KeyPartitions partitions, std::uint64_t undividedRows, RunPass run) {
    for (std::size_t p = 0; p < partitions.count(); ++p) {
      const Blocks blocks = partitions[p];
      const std::uint64_t rowCount = blocks.rowCount();
      if (rowCount == 0) continue;
      const std::uint64_t mostBytes =
          rowCount == undividedRows ? std::numeric_limits<std::uint64_t>::max() : space_->partitionBytes();
      if (const auto groups = fold(blocks, mostBytes, run)) {
        co_yield Leg{makeTableSource(groups, 0)};
        rowsDone_ += rowCount;
      } else {
        co_yield std::ranges::elements_of(legsOf(
            partitions.split(p, space_->partitionsFor(blocks.heldBytes()), space_, run), rowCount, run));
      }
    }
  }

  // Null if the groups take more.
  std::shared_ptr<const Batch> fold(const Blocks& blocks, std::uint64_t mostBytes, const RunPass& run) const {
    const auto groups = std::make_shared<Batch>();
    try {
      run({{{makeSpillSource(blocks)}},
           {chargedAggregate(keys_, aggregates_, groups, chargeUpTo(mostBytes))}});
    } catch (const OverMemory&) {
      return nullptr;
    }
    return groups;
  }

  KeyPartitions rows_;
  Schema keys_;
  std::vector<Aggregate> aggregates_;
  SharedSpace space_;
  std::uint64_t weight_;
  std::uint64_t rowCount_ = 1;
  std::uint64_t rowsDone_ = 0;
};

}  // namespace

KeyPartitions partitionsForGroups(const SharedSpace& space, const Schema& keys) {
  std::vector<KeyColumn> columns;
  for (const Field& key : keys) columns.push_back({columns.size(), key.type});
  return {space, {std::move(columns), NullKeys::FormGroups}, Lines::Dropped};
}

std::shared_ptr<Source> makePartitionedCombine(KeyPartitions rows, Schema keys,
                                               std::vector<Aggregate> aggregates, SharedSpace space,
                                               std::uint64_t weight) {
  return std::make_shared<PartitionedCombine>(std::move(rows), std::move(keys), std::move(aggregates),
                                              std::move(space), weight);
}

}  // namespace tenon
