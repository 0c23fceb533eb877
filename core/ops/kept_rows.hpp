// Holds a stream's rows so that later passes can read them again. Unlike a table's, they still know their
// lines.
#pragma once

#include "core/exec/stream.hpp"

namespace tenon {

class KeptRows final : public Sink, public Source {
 public:
  explicit KeptRows(FieldMask needed) : needed_(std::move(needed)) {}

  std::unique_ptr<Part> newPart(std::size_t worker) override;

  std::uint64_t weight() const override { return 0; }
  std::size_t divide(double /*expansion*/) override { return batches_.size(); }
  void read(std::size_t chunk, const Emit& emit) const override { emit(batches_[chunk]); }

 private:
  class Copies;

  FieldMask needed_;
  std::vector<Batch> batches_;
};

}  // namespace tenon
