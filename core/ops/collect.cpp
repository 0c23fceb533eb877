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

}  // namespace

class CollectSink::CollectPart final : public Sink::Part {
 public:
  CollectPart(CollectSink& sink, std::size_t worker) : sink_(sink), worker_(worker) {}

  void add(const Batch& batch) override {
    const std::size_t count = std::min(batch.rowCount, sink_.limit_ - rowCount_);
    kept_.push_back(sink_.builder_.keep(slice(batch, 0, count), worker_));
    rowCount_ += count;
  }
  bool isFull() const override { return rowCount_ >= sink_.limit_; }
  void commit() override {
    for (const Batch& batch : kept_) sink_.builder_.append(batch);
  }

 private:
  CollectSink& sink_;
  std::size_t worker_;
  std::vector<Batch> kept_;
  std::size_t rowCount_ = 0;
};

std::unique_ptr<Sink::Part> CollectSink::newPart(std::size_t worker) {
  return std::make_unique<CollectPart>(*this, worker);
}

Batch CollectSink::take() {
  const Batch table = builder_.finish();
  return slice(table, 0, std::min(table.rowCount, limit_));
}

std::shared_ptr<Sink> makeDiscardSink() { return std::make_shared<DiscardSink>(); }

std::shared_ptr<Source> makeTableSource(std::shared_ptr<const Batch> table, std::uint64_t weight) {
  return std::make_shared<TableSource>(std::move(table), weight);
}

}  // namespace tenon
