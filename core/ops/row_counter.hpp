#pragma once

#include <atomic>

#include "core/exec/stream.hpp"

namespace tenon {

/// Passes every batch on.
class RowCounter final : public Operator {
 public:
  void apply(Batch batch, const Emit& emit) const override {
    count_.fetch_add(batch.rowCount, std::memory_order_relaxed);
    emit(std::move(batch));
  }
  std::uint64_t count() const { return count_; }

 private:
  mutable std::atomic<std::uint64_t> count_ = 0;
};

}  // namespace tenon
