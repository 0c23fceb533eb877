#include "core/spill/memory_budget.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "core/exec/meter.hpp"
#include "core/ops/aggregate.hpp"

namespace tenon {
namespace {

constexpr std::uint64_t kBytesPerCell = 12;
constexpr std::uint64_t kBytesPerGroup = 64;
constexpr std::uint64_t kBytesPerAggregate = 48;

class Watch final : public Operator {
 public:
  explicit Watch(std::function<void(const Batch&)> watch) : watch_(std::move(watch)) {}
  void apply(Batch batch, const Emit& emit) const override {
    watch_(batch);
    emit(std::move(batch));
  }

 private:
  std::function<void(const Batch&)> watch_;
};

// Of the columns whose positions `isCounted` accepts.
template <class IsCounted>
std::uint64_t bytesOfColumns(const Batch& batch, IsCounted isCounted) {
  constexpr std::size_t kSampledRows = 64;
  Batch texts{.rowCount = batch.rowCount};
  std::uint64_t cellCount = 0;
  for (std::size_t c = 0; c < batch.columns.size(); ++c) {
    if (batch.columns[c].isAbsent() || !isCounted(c)) continue;
    cellCount += batch.rowCount;
    if (holdsTexts(batch.columns[c].type())) texts.columns.push_back(batch.columns[c]);
  }
  if (texts.columns.empty() || batch.rowCount == 0) return cellCount * kBytesPerCell;
  const auto sample = std::make_shared<Selection>();
  for (std::size_t row = 0; row < batch.rowCount; row += (batch.rowCount / kSampledRows) | 1U)
    sample->rows.append(static_cast<RowId>(row));
  std::uint64_t sampled = 0;
  for (const std::uint32_t size : rowSizes(select(texts, sample))) sampled += size;
  return cellCount * kBytesPerCell + sampled * batch.rowCount / sample->rows.size();
}

// The groups cost their number times the widest that keys and extremes have been. Lists cost all their items,
// and rankings as many of them as they have room for.
class GroupBill {
 public:
  GroupBill(std::size_t keyCount, const std::vector<Aggregate>& aggregates, Charge charge)
      : keyCount_(keyCount), aggregates_(aggregates), charge_(std::move(charge)) {
    for (const Aggregate& aggregate : aggregates)
      longestTop_ = std::max(longestTop_, aggregate.top.value_or(0));
  }

  void addRows(const Batch& batch) {
    constexpr std::uint64_t kCopies = 2;      // One while folding, and one in the result.
    constexpr std::uint64_t kListCopies = 4;  // A list grows by doubling.
    const std::uint64_t ofGroups = bytesOfColumns(batch, [&](std::size_t c) {
      return c < keyCount_ || aggregateIn(c).function == AggregateFunction::Min ||
             aggregateIn(c).function == AggregateFunction::Max;
    });
    const auto ofLists = [&](bool isRanked) {
      return kListCopies * bytesOfColumns(batch, [&](std::size_t c) {
               return c >= keyCount_ && makesList(aggregateIn(c).function) &&
                      aggregateIn(c).top.has_value() == isRanked;
             });
    };
    const std::uint64_t listed = ofLists(false);
    const std::uint64_t ranked = ofLists(true);
    const std::scoped_lock lock(mutex_);
    widest_ = std::max(widest_, kCopies * ofGroups / batch.rowCount);
    widestRanked_ = std::max(widestRanked_, ranked / batch.rowCount);
    listBytes_ += listed;
    rowCount_ += batch.rowCount;
    settle();
  }

  void setGroups(std::size_t count) {
    const std::scoped_lock lock(mutex_);
    groupCount_ = std::max(groupCount_, count);
    settle();
  }

 private:
  const Aggregate& aggregateIn(std::size_t column) const { return aggregates_[column - keyCount_]; }

  void settle() {
    const std::uint64_t rankedRows = std::min(rowCount_, groupCount_ * std::min(longestTop_, rowCount_));
    const std::uint64_t total =
        groupCount_ * (kBytesPerGroup + aggregates_.size() * kBytesPerAggregate + widest_) + listBytes_ +
        rankedRows * widestRanked_;
    charge_(total - std::exchange(paid_, total));
  }

  std::size_t keyCount_;
  std::vector<Aggregate> aggregates_;
  std::size_t longestTop_ = 0;
  Charge charge_;
  std::mutex mutex_;
  std::size_t groupCount_ = 0;
  std::size_t rowCount_ = 0;
  std::uint64_t widest_ = 0;
  std::uint64_t widestRanked_ = 0;
  std::uint64_t listBytes_ = 0;
  std::uint64_t paid_ = 0;
};

}  // namespace

Charge chargeUpTo(std::uint64_t mostBytes) {
  return [mostBytes, used = std::make_shared<std::atomic<std::uint64_t>>(0)](std::uint64_t bytes) {
    if (used->fetch_add(bytes) + bytes > mostBytes) throw OverMemory();
  };
}

std::uint64_t heldBytesOf(const Batch& batch) {
  return bytesOfColumns(batch, [](std::size_t /*column*/) { return true; });
}

std::uint64_t indexedBytesOf(const Batch& batch, std::span<const KeyColumn> keys) {
  const auto isTextKey = [&](std::size_t c) {
    return holdsTexts(batch.columns[c].type()) && std::ranges::contains(keys, c, &KeyColumn::column);
  };
  return heldBytesOf(batch) + bytesOfColumns(batch, isTextKey) + batch.rowCount * kIndexBytesPerRow;
}

std::shared_ptr<const Operator> makeWatch(std::function<void(const Batch&)> watch) {
  return std::make_shared<Watch>(std::move(watch));
}

Branch chargedAggregate(const Schema& keys, const std::vector<Aggregate>& aggregates,
                        std::shared_ptr<Batch> result, const Charge& charge) {
  const auto bill = std::make_shared<GroupBill>(keys.size(), aggregates, charge);
  return {{makeWatch([bill](const Batch& batch) { bill->addRows(batch); })},
          makeAggregateSink(keys, aggregates, std::move(result),
                            [bill](std::size_t count) { bill->setGroups(count); }),
          std::make_shared<Meter>()};
}

}  // namespace tenon
