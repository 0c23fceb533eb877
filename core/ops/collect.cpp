#include "core/ops/collect.hpp"

#include <algorithm>

namespace tenon {
namespace {

class DiscardSink final : public Sink {
  struct DiscardPart final : Part {
    void add(const Batch& /*batch*/) override {}
    void commit() override {}
  };
  std::unique_ptr<Part> newPart(std::size_t /*worker*/) override { return std::make_unique<DiscardPart>(); }
};

class TableSource final : public Source {
 public:
  TableSource(std::shared_ptr<const Batch> table, std::uint64_t weight)
      : table_(std::move(table)), weight_(weight) {}

  std::uint64_t weight() const override { return weight_; }

  std::size_t divide(double expansion) override {
    chunkRows_ = static_cast<std::size_t>(std::max(1.0, kBatchRows / expansion));
    return (table_->rowCount + chunkRows_ - 1) / chunkRows_;
  }

  void read(std::size_t chunk, const Emit& emit) const override {
    emit(slice(*table_, chunk * chunkRows_, std::min(table_->rowCount, (chunk + 1) * chunkRows_)));
  }

 private:
  std::shared_ptr<const Batch> table_;
  std::uint64_t weight_;
  std::size_t chunkRows_ = kBatchRows;
};

class WaitingBatches final : public Sink::Part {
 public:
  explicit WaitingBatches(const std::function<void(const Batch&)>& visit) : visit_(visit) {}

  void add(const Batch& batch) override { batches_.push_back(batch); }
  bool isFull() const override { return batches_.size() >= kMostWaiting; }
  void commit() override {
    for (const Batch& batch : batches_) visit_(batch);
  }

 private:
  static constexpr std::size_t kMostWaiting = 8;
  const std::function<void(const Batch&)>& visit_;
  std::vector<Batch> batches_;
};

}  // namespace

std::unique_ptr<Sink::Part> VisitSink::newPart(std::size_t /*worker*/) {
  return std::make_unique<WaitingBatches>(visit_);
}

void CollectSink::collect(const Batch& batch) {
  const std::size_t begin = std::min<std::uint64_t>(toSkip_, batch.rowCount);
  const std::size_t end = std::min<std::uint64_t>(batch.rowCount, begin + limit_ - builder_.rowCount());
  toSkip_ -= begin;
  if (begin < end) builder_.append(builder_.keep(slice(batch, begin, end), 0));
}

std::shared_ptr<Sink> makeDiscardSink() { return std::make_shared<DiscardSink>(); }

std::shared_ptr<Source> makeTableSource(std::shared_ptr<const Batch> table, std::uint64_t weight) {
  return std::make_shared<TableSource>(std::move(table), weight);
}

}  // namespace tenon
