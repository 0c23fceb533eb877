// Rows into a table in memory, and a table back into a stream.
#pragma once

#include "core/exec/stream.hpp"
#include "core/table/table_builder.hpp"

namespace tenon {

/// Keeps the first `limit` rows.
class CollectSink final : public Sink {
 public:
  static constexpr std::size_t kNoLimit = std::numeric_limits<std::size_t>::max();

  CollectSink(const Schema& schema, const FieldMask& needed, std::size_t limit, std::size_t workerCount)
      : builder_(schema, needed, workerCount), limit_(limit) {}

  std::unique_ptr<Part> newPart(std::size_t worker) override;
  bool isSatisfied() const override { return builder_.rowCount() >= limit_; }
  Batch take();

 private:
  class CollectPart;
  TableBuilder builder_;
  std::size_t limit_;
};

/// Wants no columns and keeps nothing: it is there so that the steps before it run.
std::shared_ptr<Sink> makeDiscardSink();

/// `table` need only be filled by the time that the source is divided.
std::shared_ptr<Source> makeTableSource(std::shared_ptr<const Batch> table, std::uint64_t weight);

}  // namespace tenon
