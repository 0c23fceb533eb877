#include "core/ops/aggregate.hpp"

#include "core/ops/group_codes.hpp"
#include "core/ops/group_numbers.hpp"
#include "core/table/table_builder.hpp"

namespace tenon {
namespace {

struct Groups {
  explicit Groups(const std::vector<Aggregate>& aggregates) {
    for (const Aggregate& aggregate : aggregates) accumulators.push_back(makeAccumulator(aggregate));
  }

  Buffer<RowId> number(std::span<const Key> keys, Selection& firstRows) {
    Buffer<RowId> groups = numbers.number(keys, firstRows);
    for (const auto& accumulator : accumulators) accumulator->growTo(numbers.keys().size());
    return groups;
  }

  GroupNumbers numbers;
  std::vector<std::unique_ptr<Accumulator>> accumulators;
};

class AggregateSink final : public Sink {
 public:
  AggregateSink(const Schema& keys, std::vector<Aggregate> aggregates, std::shared_ptr<Batch> result)
      : keyCount_(keys.size()),
        aggregates_(std::move(aggregates)),
        total_(aggregates_),
        keyRows_(keys, FieldMask(keys.size(), true), 1),
        result_(std::move(result)) {}

  std::unique_ptr<Part> newPart(std::size_t /*worker*/) override { return std::make_unique<Partial>(*this); }

  void finish(const Workers& /*workers*/) override {
    *result_ = keyRows_.finish();
    for (const auto& accumulator : total_.accumulators) result_->columns.emplace_back(accumulator->finish());
  }

 private:
  class Partial final : public Part {
   public:
    explicit Partial(AggregateSink& sink) : sink_(sink), groups_(sink.aggregates_) {}

    void add(const Batch& batch) override {
      Batch keyColumns{.rowCount = batch.rowCount};
      keyColumns.columns.append_range(std::span(batch.columns).first(sink_.keyCount_));
      const Buffer<RowId> groups =
          sink_.codes_.number(keyColumns, [this](const Batch& rows) { return number(rows); });

      for (std::size_t a = 0; a < sink_.aggregates_.size(); ++a) {
        const bool readsValues = sink_.aggregates_[a].function != AggregateFunction::Count;
        groups_.accumulators[a]->add(groups, *(readsValues ? batch.columns[sink_.keyCount_ + a].values()
                                                           : std::make_shared<Values>()));
      }
    }

    bool isFull() const override { return groups_.numbers.keys().size() > 8 * kBatchRows; }

    void commit() override {
      Buffer<RowId> places;
      for (const Batch& rows : firstRows_) {
        const auto unseen = std::make_shared<Selection>();
        const Buffer<RowId> more =
            sink_.total_.number({&groups_.numbers.keys()[places.size()], rows.rowCount}, *unseen);
        places.append(more.data(), more.size());
        if (!unseen->rows.empty()) sink_.keyRows_.append(sink_.keyRows_.keep(select(rows, unseen), 0));
      }
      for (std::size_t a = 0; a < groups_.accumulators.size(); ++a)
        sink_.total_.accumulators[a]->merge(places, *groups_.accumulators[a]);
    }

   private:
    Buffer<RowId> number(const Batch& keyColumns) {
      std::vector<SharedValues> values;
      for (const Column& column : keyColumns.columns) values.push_back(column.values());
      TextArena arena;
      const auto firstRows = std::make_shared<Selection>();
      Buffer<RowId> groups =
          groups_.number(encodeKeys(values, keyColumns.rowCount, NullKeys::FormGroups, arena), *firstRows);
      if (!firstRows->rows.empty()) firstRows_.push_back(select(keyColumns, firstRows));
      return groups;
    }

    AggregateSink& sink_;
    Groups groups_;
    std::vector<Batch> firstRows_;  // The key columns of each group's first row, in the order of the groups.
  };

  std::size_t keyCount_;
  std::vector<Aggregate> aggregates_;
  GroupCodes codes_;
  Groups total_;
  TableBuilder keyRows_;
  std::shared_ptr<Batch> result_;
};

}  // namespace

std::shared_ptr<Sink> makeAggregateSink(const Schema& keys, std::vector<Aggregate> aggregates,
                                        std::shared_ptr<Batch> result) {
  return std::make_shared<AggregateSink>(keys, std::move(aggregates), std::move(result));
}

}  // namespace tenon
