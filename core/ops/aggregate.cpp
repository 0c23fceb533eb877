#include "core/ops/aggregate.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "core/ops/group_codes.hpp"
#include "core/ops/group_numbers.hpp"
#include "core/table/table_builder.hpp"

namespace tenon {
namespace {

using Accumulators = std::vector<std::unique_ptr<Accumulator>>;

Accumulators makeAccumulators(const std::vector<Aggregate>& aggregates) {
  Accumulators all;
  for (const Aggregate& aggregate : aggregates) all.push_back(makeAccumulator(aggregate));
  return all;
}

// The keys that one worker has met. It hashes each row, in parallel with the others, so that a commit hashes
// only the keys that are new to the worker.
struct Lane {
  static constexpr std::size_t kMostKeys = 1U << 18U;

  GroupNumbers numbers;
  Buffer<RowId> inPart;   // Each key's number in the worker's current part, or kNoRow.
  Buffer<RowId> touched;  // The keys that have one.
  Buffer<RowId> inTotal;  // Each key's number in the result. Only commits use it.
};

class AggregateSink final : public Sink {
 public:
  AggregateSink(const Schema& keys, std::vector<Aggregate> aggregates, std::shared_ptr<Batch> result,
                GroupWatch watch)
      : keyCount_(keys.size()),
        aggregates_(std::move(aggregates)),
        totals_(makeAccumulators(aggregates_)),
        keyRows_(keys, FieldMask(keys.size(), true), 1),
        result_(std::move(result)),
        watch_(std::move(watch)) {}

  std::unique_ptr<Part> newPart(std::size_t worker) override {
    return std::make_unique<Partial>(*this, freshLane(worker));
  }

  void finish(const Workers& /*workers*/) override {
    *result_ = keyRows_.finish();
    for (const auto& accumulator : totals_) result_->columns.emplace_back(accumulator->finish());
  }

 private:
  class Partial final : public Part {
   public:
    Partial(AggregateSink& sink, std::shared_ptr<Lane> lane)
        : sink_(sink), lane_(std::move(lane)), accumulators_(makeAccumulators(sink.aggregates_)) {}

    void add(const Batch& batch) override {
      Batch keyColumns{.rowCount = batch.rowCount};
      keyColumns.columns.append_range(std::span(batch.columns).first(sink_.keyCount_));
      const Buffer<RowId> groups =
          sink_.codes_.number(keyColumns, [this](const Batch& rows) { return number(rows); });
      for (std::size_t a = 0; a < accumulators_.size(); ++a) {
        const bool readsValues = sink_.aggregates_[a].function != AggregateFunction::Count;
        accumulators_[a]->growTo(groups_.size());
        accumulators_[a]->add(groups, *(readsValues ? batch.columns[sink_.keyCount_ + a].values()
                                                    : std::make_shared<Values>()));
      }
    }

    bool isFull() const override { return groups_.size() > 8 * kBatchRows; }

    void commit() override {
      std::span<const Key> keys = newKeys_;
      for (const Batch& rows : newRows_) {
        const auto unseen = std::make_shared<Selection>();
        const Buffer<RowId> places = sink_.numbers_.number(keys.first(rows.rowCount), *unseen);
        keys = keys.subspan(rows.rowCount);
        lane_->inTotal.append(places.data(), places.size());
        if (!unseen->rows.empty()) sink_.keyRows_.append(sink_.keyRows_.keep(select(rows, unseen), 0));
      }
      for (RowId& group : groups_) group = lane_->inTotal[group];
      for (std::size_t a = 0; a < accumulators_.size(); ++a) {
        sink_.totals_[a]->growTo(sink_.keyRows_.rowCount());
        sink_.totals_[a]->merge(groups_, *accumulators_[a]);
      }
      groupCount_ = sink_.keyRows_.rowCount();
    }

    void complete() override {
      if (sink_.watch_) sink_.watch_(groupCount_);
    }

   private:
    Buffer<RowId> number(const Batch& keyColumns) {
      std::vector<SharedValues> values;
      for (const Column& column : keyColumns.columns) values.push_back(column.values());
      const auto firstRows = std::make_shared<Selection>();
      Buffer<RowId> groups = lane_->numbers.numberRows(values, keyColumns.rowCount, *firstRows);
      if (const std::size_t newCount = firstRows->rows.size(); newCount > 0) {
        newRows_.push_back(select(keyColumns, firstRows));
        newKeys_.append(lane_->numbers.keys().end() - newCount, newCount);
        std::fill_n(lane_->inPart.extend(newCount), newCount, kNoRow);
      }

      const std::size_t before = groups_.size();
      groups_.resize(before + groups.size());
      auto count = static_cast<RowId>(before);
      for (RowId& group : groups) {
        RowId& place = lane_->inPart[group];
        groups_[count] = group;
        group = place = std::min(place, count);
        count += group == count ? 1 : 0;
      }
      groups_.resize(count);
      lane_->touched.append(groups_.data() + before, count - before);
      return groups;
    }

    AggregateSink& sink_;
    std::shared_ptr<Lane> lane_;
    Accumulators accumulators_;
    Buffer<RowId> groups_;  // Each of this part's groups, by its number in the lane.
    std::size_t groupCount_ = 0;
    Buffer<Key> newKeys_;
    std::vector<Batch> newRows_;  // The key columns of the first row of each of `newKeys_`.
  };

  // A lane that has grown out of cache saves little, so it is begun again.
  std::shared_ptr<Lane> freshLane(std::size_t worker) {
    std::unique_lock lock(lanesMutex_);
    std::shared_ptr<Lane>& lane = lanes_[worker];
    lock.unlock();
    if (!lane || lane->inPart.size() > Lane::kMostKeys) lane = std::make_shared<Lane>();
    for (const RowId key : lane->touched) lane->inPart[key] = kNoRow;
    lane->touched.clear();
    return lane;
  }

  std::size_t keyCount_;
  std::vector<Aggregate> aggregates_;
  GroupCodes codes_;
  std::mutex lanesMutex_;
  std::map<std::size_t, std::shared_ptr<Lane>> lanes_;
  GroupNumbers numbers_;
  Accumulators totals_;
  TableBuilder keyRows_;
  std::shared_ptr<Batch> result_;
  GroupWatch watch_;
};

}  // namespace

std::shared_ptr<Sink> makeAggregateSink(const Schema& keys, std::vector<Aggregate> aggregates,
                                        std::shared_ptr<Batch> result, GroupWatch watch) {
  return std::make_shared<AggregateSink>(keys, std::move(aggregates), std::move(result), std::move(watch));
}

}  // namespace tenon
