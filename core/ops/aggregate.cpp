#include "core/ops/aggregate.hpp"

#include <algorithm>
#include <numeric>

#include "core/ops/group_codes.hpp"
#include "core/ops/group_totals.hpp"

namespace tenon {
namespace {

std::size_t textBytesOf(const Values& values) {
  return std::transform_reduce(values.texts.begin(), values.texts.end(), std::size_t{0}, std::plus(),
                               [](std::string_view text) { return text.size(); });
}

// Folding a batch on its own pays only if its keys repeat, which its first rows tell.
std::optional<Buffer<RowId>> numberIfRepeating(const Batch& keyColumns, Selection& firstRows) {
  constexpr std::size_t kTrialRows = 256;
  const auto number = [](const Batch& rows, Selection& firsts) {
    std::vector<SharedValues> values;
    for (const Column& column : rows.columns) values.push_back(column.values());
    return GroupNumbers().numberRows(values, rows.rowCount, firsts);
  };
  if (keyColumns.rowCount <= kTrialRows) return std::nullopt;
  Selection distinct;
  number(slice(keyColumns, 0, kTrialRows), distinct);
  if (distinct.rows.size() > kTrialRows * 7 / 8) return std::nullopt;
  return number(keyColumns, firstRows);
}

class AggregateSink final : public Sink {
 public:
  AggregateSink(const Schema& keys, std::vector<Aggregate> aggregates, std::shared_ptr<Batch> result,
                GroupWatch watch)
      : keyCount_(keys.size()),
        aggregates_(std::move(aggregates)),
        totals_(keys, aggregates_),
        result_(std::move(result)),
        watch_(std::move(watch)) {}

  std::unique_ptr<Part> newPart(std::size_t /*worker*/) override { return std::make_unique<Partial>(*this); }

  void finish(const Workers& workers) override {
    *result_ = totals_.finish(workers);
    if (watch_) watch_(result_->rowCount);
  }

 private:
  class Partial final : public Part {
   public:
    explicit Partial(AggregateSink& sink) : sink_(sink) {}

    void add(const Batch& batch) override {
      entryCount_ += pieces_.emplace_back(sink_.pieceOf(batch, pieceBytes_.emplace_back())).keys.size();
    }
    bool isFull() const override { return entryCount_ > 4 * kBatchRows; }
    void commit() override {
      for (GroupPiece& piece : pieces_) sink_.totals_.add(std::move(piece));
    }
    void complete() override {
      for (const std::size_t bytes : pieceBytes_) sink_.totals_.mergeSome(bytes);
      if (sink_.watch_) sink_.watch_(sink_.totals_.groupCount());
    }

   private:
    AggregateSink& sink_;
    std::vector<GroupPiece> pieces_;
    std::vector<std::size_t> pieceBytes_;
    std::size_t entryCount_ = 0;
  };

  SharedValues valuesOf(const Batch& batch, std::size_t aggregate) const {
    return aggregates_[aggregate].function == AggregateFunction::Count
               ? std::make_shared<Values>()
               : batch.columns[keyCount_ + aggregate].values();
  }

  // `bytes` is roughly what the piece keeps in use, which includes the long keys of all the batch's rows.
  GroupPiece pieceOf(const Batch& batch, std::size_t& bytes) {
    constexpr std::size_t kBytesPerCell = 16;
    Batch keyColumns{.rowCount = batch.rowCount};
    keyColumns.columns.append_range(std::span(batch.columns).first(keyCount_));
    const auto firstRows = std::make_shared<Selection>();
    std::optional<Buffer<RowId>> groups = codes_.number(keyColumns, *firstRows);
    if (!groups) groups = numberIfRepeating(keyColumns, *firstRows);

    GroupPiece piece(groups ? select(keyColumns, firstRows) : keyColumns, totals_.shardCount());
    bytes = piece.keys.size() * batch.columns.size() * kBytesPerCell +
            piece.arena.usedBytes() * batch.rowCount / piece.keys.size();
    if (!groups) {
      const Batch byEntry = select(batch, piece.rows);
      for (std::size_t a = 0; a < aggregates_.size(); ++a)
        bytes += textBytesOf(*piece.values.emplace_back(valuesOf(byEntry, a)));
      return piece;
    }
    Buffer<RowId> entryOfGroup(piece.keys.size());
    for (RowId entry = 0; const RowId group : piece.rows->rows) entryOfGroup[group] = entry++;
    for (const RowId* entries = entryOfGroup.data(); RowId& group : *groups) group = entries[group];
    piece.states = makeAccumulators(aggregates_);
    for (std::size_t a = 0; a < aggregates_.size(); ++a) {
      piece.states[a]->growTo(piece.keys.size());
      const SharedValues values = valuesOf(batch, a);
      piece.states[a]->add(*groups, *values, 0);
      bytes += textBytesOf(*values);
    }
    return piece;
  }

  std::size_t keyCount_;
  std::vector<Aggregate> aggregates_;
  GroupCodes codes_;
  GroupTotals totals_;
  std::shared_ptr<Batch> result_;
  GroupWatch watch_;
};

}  // namespace

std::shared_ptr<Sink> makeAggregateSink(const Schema& keys, std::vector<Aggregate> aggregates,
                                        std::shared_ptr<Batch> result, GroupWatch watch) {
  return std::make_shared<AggregateSink>(keys, std::move(aggregates), std::move(result), std::move(watch));
}

}  // namespace tenon
