// Workers stage their batches in parallel. Parts then join the open row group in order, and the worker whose
// part fills a group encodes it while the others go on. Groups are cut by the rows alone, so the file is the
// same at any thread count.
#include <algorithm>
#include <future>

#include "core/base/file_appender.hpp"
#include "core/base/wording.hpp"
#include "core/io/parquet/column_encoder.hpp"
#include "core/io/parquet/parquet.hpp"
#include "core/io/parquet/staging.hpp"

namespace tenon {
namespace pq {
namespace {

constexpr std::size_t kGroupRows = std::size_t{1} << 19U;
constexpr std::size_t kGroupBytes = std::size_t{48} << 20U;
constexpr std::size_t kPartBytes = std::size_t{4} << 20U;

struct StagedRows {
  std::vector<std::vector<Piece>> batches;
  std::size_t rowCount = 0;
  std::size_t bytes = 0;
};

// A group starts where the one before it ends, which is known once that is encoded.
struct ClosedGroup {
  StagedRows rows;
  GroupFacts* facts;
  std::future<std::int64_t> start;
  std::promise<std::int64_t> end;
};

int depthOf(std::span<const Node> nodes) {
  int depth = 0;
  for (const Node& node : nodes) depth = std::max(depth, 1 + depthOf(node.children));
  return depth;
}

std::vector<Node> writableNodes(const Schema& schema) {
  std::vector<Node> nodes = nodesOf(schema);
  if (nodes.empty())
    throw Failure({.code = "no-fields",
                   .message = "A Parquet file needs at least one field.",
                   .remedy = "Keep one of the input's."});
  if (depthOf(nodes) > kDeepestSchema)
    throw Failure({.code = "too-deep",
                   .message = "A field is nested too deeply for Parquet.",
                   .remedy = "Declare it as string in its reader's 'columns', or write JSON."});
  return nodes;
}

class ParquetSink final : public OutputSink {
 public:
  ParquetSink(const Schema& schema, const std::filesystem::path& path, Diagnostic blame)
      : nodes_(writableNodes(schema)), file_(path), blame_(std::move(blame)) {
    addText(kMagic);
    std::promise<std::int64_t> first;
    first.set_value(std::ssize(kMagic));
    nextStart_ = first.get_future();
  }

  std::unique_ptr<Part> newPart(std::size_t /*worker*/) override {
    return std::make_unique<StagedPart>(*this);
  }

  void finish(const Workers& workers) override {
    blaming(blame_, [&] {
      const Workers* helpers = open_.rowCount > kBatchRows ? &workers : nullptr;
      if (open_.rowCount > 0) write(closeGroup(), helpers);
      std::vector<GroupFacts> groups;
      for (const auto& group : groups_) groups.push_back(std::move(*group));
      addText(module_.writeFooter(nodes_, groups));
      file_.close();
    });
  }

  std::uint64_t rowCount() const override { return rowCount_; }
  void commit() override {
    blaming(blame_, [&] { file_.commit(); });
  }

 private:
  class StagedPart final : public Part {
   public:
    explicit StagedPart(ParquetSink& sink) : sink_(sink) {}

    void add(const Batch& batch) override {
      rows_.batches.push_back(blaming(sink_.blame_, [&] { return sink_.stager_.stage(batch); }));
      rows_.rowCount += batch.rowCount;
      for (const Piece& piece : rows_.batches.back()) rows_.bytes += piece.heldBytes();
    }
    bool isFull() const override { return rows_.bytes >= kPartBytes; }
    void commit() override { group_ = sink_.take(std::move(rows_)); }
    void complete() override {
      if (group_) blaming(sink_.blame_, [&] { sink_.write(*std::move(group_)); });
    }

   private:
    ParquetSink& sink_;
    StagedRows rows_;
    std::optional<ClosedGroup> group_;
  };

  std::optional<ClosedGroup> take(StagedRows rows) {
    std::ranges::move(rows.batches, std::back_inserter(open_.batches));
    open_.rowCount += rows.rowCount;
    open_.bytes += rows.bytes;
    rowCount_ += rows.rowCount;
    if (open_.rowCount < kGroupRows && open_.bytes < kGroupBytes) return std::nullopt;
    return closeGroup();
  }

  ClosedGroup closeGroup() {
    GroupFacts* facts = groups_.emplace_back(std::make_unique<GroupFacts>(open_.rowCount)).get();
    ClosedGroup group{std::exchange(open_, {}), facts, std::move(nextStart_), {}};
    nextStart_ = group.end.get_future();
    return group;
  }

  void addText(std::string_view text) {
    Buffer<char> bytes;
    bytes.append(text.data(), text.size());
    file_.add(std::move(bytes));
  }

  // Each leaf has a buffer of its own, which is small enough for the allocator to recycle.
  void write(ClosedGroup group, const Workers* helpers = nullptr) {
    std::vector<Buffer<char>> chunks(layout_.leaves.size());
    group.facts->chunks.resize(chunks.size());
    const auto encode = [&](std::size_t leaf) {
      std::vector<Piece> pieces;
      for (std::vector<Piece>& batch : group.rows.batches) pieces.push_back(std::move(batch[leaf]));
      group.facts->chunks[leaf] = encodeChunk(layout_.leaves[leaf], std::move(pieces), chunks[leaf]);
    };
    if (helpers != nullptr)
      helpers->forEachWorker(chunks.size(), encode);
    else
      for (std::size_t leaf = 0; leaf < chunks.size(); ++leaf) encode(leaf);
    std::int64_t start = 0;
    try {
      start = group.start.get();
    } catch (const std::future_error&) {
      return;  // An earlier group was given up, with an error that ends the run.
    }
    for (std::size_t leaf = 0; leaf < chunks.size(); ++leaf) {
      group.facts->chunks[leaf].offset = std::exchange(start, start + std::ssize(chunks[leaf]));
      file_.add(std::move(chunks[leaf]));
    }
    group.end.set_value(start);
    file_.writeSome();
  }

  const ArrowModule& module_ = arrowModule();
  std::vector<Node> nodes_;
  Layout layout_{nodes_};
  Stager stager_{layout_};
  FileAppender file_;
  Diagnostic blame_;

  StagedRows open_;
  std::vector<std::unique_ptr<GroupFacts>> groups_;
  std::future<std::int64_t> nextStart_;
  std::uint64_t rowCount_ = 0;
};

}  // namespace
}  // namespace pq

std::shared_ptr<OutputSink> makeParquetSink(const Schema& schema, const std::filesystem::path& path,
                                            const Diagnostic& blame) {
  return blaming(blame, [&] { return std::make_shared<pq::ParquetSink>(schema, path, blame); });
}

}  // namespace tenon
