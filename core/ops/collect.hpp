// Rows into a table in memory, and a table back into a stream.
#pragma once

#include "core/exec/stream.hpp"
#include "core/table/table_builder.hpp"

namespace tenon {

/// Shows each batch to `visit`, in order and one at a time.
class VisitSink : public Sink {
 public:
  explicit VisitSink(std::function<void(const Batch&)> visit) : visit_(std::move(visit)) {}
  std::unique_ptr<Part> newPart(std::size_t worker) override;

 private:
  std::function<void(const Batch&)> visit_;
};

/// Keeps `limit` rows after the first `offset`, which cost only their count.
class CollectSink final : public VisitSink {
 public:
  static constexpr std::uint64_t kNoLimit = kNoRow;

  CollectSink(const Schema& schema, std::uint64_t offset, std::uint64_t limit)
      : VisitSink([this](const Batch& batch) { collect(batch); }),
        builder_(schema, FieldMask(schema.size(), true), 1),
        toSkip_(offset),
        limit_(limit) {}

  bool isSatisfied() const override { return builder_.rowCount() >= limit_; }
  std::size_t heldBytes() const { return builder_.heldBytes(); }
  Batch take() { return builder_.finish(); }

 private:
  void collect(const Batch& batch);

  TableBuilder builder_;
  std::uint64_t toSkip_;
  std::uint64_t limit_;
};

/// Wants no columns and keeps nothing: it is there so that the steps before it run.
std::shared_ptr<Sink> makeDiscardSink();

/// `table` need only be filled by the time that the source is divided.
std::shared_ptr<Source> makeTableSource(std::shared_ptr<const Batch> table, std::uint64_t weight);

}  // namespace tenon
