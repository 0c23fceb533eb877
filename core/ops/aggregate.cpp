#include "core/ops/aggregate.hpp"

#include <bit>

#include "core/ops/keys.hpp"
#include "core/table/table_builder.hpp"

namespace tenon {
namespace {

// Numbers keys in the order that it first sees them. One thread at a time.
class GroupNumbers {
 public:
  const Buffer<Key>& keys() const { return keys_; }

  // `firstRows` gets the position of each key that starts a group.
  Buffer<RowId> number(std::span<const Key> keys, Selection& firstRows) {
    Buffer<RowId> groups(keys.size());
    for (std::size_t row = 0; row < keys.size(); ++row) {
      RowId& slot = slotFor(keys[row]);
      groups[row] = slot;
      if (slot != kNoRow) [[likely]]
        continue;
      groups[row] = slot = static_cast<RowId>(keys_.size());
      firstRows.rows.append(static_cast<RowId>(row));
      keys_.append(keys[row].isLong() ? Key::ofLong(arena_.copy(keys[row].longBytes())) : keys[row]);
      if (keys_.size() * 3 > slots_.size()) grow();
    }
    return groups;
  }

 private:
  static constexpr std::size_t kFirstSize = 4096;

  RowId& slotFor(const Key& key) {
    std::size_t at = hashKey(key) >> (64 - std::countr_zero(slots_.size()));
    while (slots_[at] != kNoRow && keys_[slots_[at]] != key) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }

  void grow() {
    slots_ = Buffer<RowId>(slots_.size() * 4, kNoRow);
    for (RowId group = 0; group < keys_.size(); ++group) slotFor(keys_[group]) = group;
  }

  Buffer<RowId> slots_ = Buffer<RowId>(kFirstSize, kNoRow);
  Buffer<Key> keys_;
  TextArena arena_;
};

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
      std::vector<SharedValues> keyValues;
      for (std::size_t c = 0; c < sink_.keyCount_; ++c) {
        keyColumns.columns.push_back(batch.columns[c]);
        keyValues.push_back(batch.columns[c].values());
      }
      TextArena arena;
      const auto firstRows = std::make_shared<Selection>();
      const Buffer<RowId> groups =
          groups_.number(encodeKeys(keyValues, batch.rowCount, NullKeys::FormGroups, arena), *firstRows);
      if (!firstRows->rows.empty()) firstRows_.push_back(select(keyColumns, firstRows));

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
    AggregateSink& sink_;
    Groups groups_;
    std::vector<Batch> firstRows_;  // The key columns of each group's first row, in the order of the groups.
  };

  std::size_t keyCount_;
  std::vector<Aggregate> aggregates_;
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
