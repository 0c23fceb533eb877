#include "core/io/parquet/parquet_source.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "core/base/files.hpp"
#include "core/base/wording.hpp"
#include "core/io/parquet/assembly.hpp"
#include "core/io/parquet/leaf_values.hpp"

namespace tenon::pq {
namespace {

constexpr std::size_t kChunkBytes = std::size_t{512} << 10U;
// Each leaf of a chunk has a fixed cost, so very wide tables get larger chunks.
constexpr std::size_t kChunkBytesPerLeaf = std::size_t{4} << 10U;

class RowNumbers final : public RowOrigin {
 public:
  RowNumbers(std::shared_ptr<const ParquetFile> file, std::uint64_t firstRow)
      : file_(std::move(file)), firstRow_(firstRow) {}
  Location locate(RowId row) const override { return {file_->path.string(), firstRow_ + row + 1}; }

 private:
  std::shared_ptr<const ParquetFile> file_;
  std::uint64_t firstRow_;
};

// A worker that comes out of turn decodes the chunks before its own and leaves them here. Waiting for their
// workers instead could be for ever, since those may have been cancelled.
struct SharedCursor {
  std::mutex mutex;
  std::optional<LeafCursor> cursor;
  std::size_t nextChunk = 0;
  std::map<std::size_t, LeafRows> decoded;
  std::exception_ptr error;
};

struct OpenGroup {
  platform::File input;
  std::vector<SharedCursor> cursors;
  std::size_t chunksLeft;
};

struct GroupChunks {
  std::size_t group = 0;
  std::uint64_t firstRow = 0;
  std::size_t rowCount = 0;
  std::size_t firstChunk = 0;
  std::size_t chunkRows = 1;

  std::size_t count() const { return (rowCount + chunkRows - 1) / chunkRows; }
  std::size_t rowsOf(std::size_t chunk) const { return std::min(chunkRows, rowCount - chunk * chunkRows); }
};

// Rows of a dictionary's long texts take little room in a file, but would be large in any output.
void emitInModestBatches(const Batch& batch, const Emit& emit) {
  constexpr std::size_t kMostBytes = std::size_t{8} << 20U;
  const Buffer<std::uint32_t> sizes = rowSizes(batch);
  for (std::size_t end = 0; end < sizes.size();) {
    const std::size_t begin = end;
    for (std::size_t bytes = 0; end < sizes.size() && bytes < kMostBytes; ++end) bytes += sizes[end];
    emit(slice(batch, begin, end));
  }
}

class ParquetSource final : public Source, public BlockSkipping {
 public:
  ParquetSource(std::shared_ptr<const ParquetFile> file, Layout layout, const FieldMask& needed,
                std::size_t chunkBytes, Diagnostic blame)
      : file_(std::move(file)), layout_(std::move(layout)), needed_(needed), blame_(std::move(blame)) {
    for (std::size_t c = 0; c < needed.size(); ++c)
      for (std::size_t leaf = layout_.columns[c].firstLeaf; needed[c] && leaf < layout_.columns[c].leafEnd;
           ++leaf)
        leaves_.push_back(leaf);
    if (leaves_.empty()) leaves_.push_back(0);  // Even a count is of rows that are really there.
    chunkBytes_ = chunkBytes > 0 ? chunkBytes : std::max(kChunkBytes, leaves_.size() * kChunkBytesPerLeaf);

    std::uint64_t firstRow = 0;
    for (std::size_t g = 0; g < file_->groups.size(); ++g) {
      const auto rowCount = static_cast<std::size_t>(file_->groups[g].rowCount);
      if (rowCount > 0) groups_.push_back({g, std::exchange(firstRow, firstRow + rowCount), rowCount});
    }
  }

  std::uint64_t weight() const override { return file_->weight(); }

  std::uint64_t skipBlocks(const BlockTest& isUnwanted) override {
    // A skipped row could be the one that changes how the others are read.
    if (std::ranges::any_of(leaves_, [&](std::size_t leaf) { return layout_.leaves[leaf].isGuess; }))
      return 0;
    std::uint64_t skipped = 0;
    std::erase_if(groups_, [&](const GroupChunks& chunks) {
      const bool skips = isUnwanted([&](std::size_t field) {
        const Shape& shape = layout_.columns[field];
        return shape.kind == Shape::Kind::Leaf ? boundsOf(layout_.leaves[shape.firstLeaf],
                                                          file_->groups[chunks.group].chunks[shape.firstLeaf])
                                               : FieldBounds();
      });
      skipped += skips ? chunks.rowCount : 0;
      return skips;
    });
    return skipped;
  }

  std::size_t divide(double expansion) override {
    std::size_t count = 0;
    for (GroupChunks& chunks : groups_) {
      const auto rows =
          static_cast<double>(file_->rowsPerStep(chunks.group, leaves_, static_cast<double>(chunkBytes_)));
      chunks.chunkRows = static_cast<std::size_t>(std::clamp(rows / expansion, 1.0, rows));
      chunks.firstChunk = std::exchange(count, count + chunks.count());
    }
    return count;
  }

  void read(std::size_t chunk, const Emit& emit) const override {
    const GroupChunks& chunks = std::ranges::upper_bound(groups_, chunk, {}, &GroupChunks::firstChunk)[-1];
    emitInModestBatches(blaming(blame_, [&] { return readChunk(chunks, chunk - chunks.firstChunk); }), emit);
  }

 private:
  // Needs `mutex_`.
  std::shared_ptr<OpenGroup> open(const GroupChunks& chunks) const {
    if (!open_.contains(chunks.group))
      open_[chunks.group] = std::make_shared<OpenGroup>(
          openInput(file_->path), std::vector<SharedCursor>(leaves_.size()), chunks.count());
    return open_[chunks.group];
  }

  std::shared_ptr<OpenGroup> openForChunk(const GroupChunks& chunks) const {
    const std::scoped_lock lock(mutex_);
    const std::shared_ptr<OpenGroup> group = open(chunks);
    if (--group->chunksLeft == 0) open_.erase(chunks.group);
    firstUnread_ = std::max<std::size_t>(firstUnread_, &chunks - groups_.data() + 1);
    return group;
  }

  std::shared_ptr<OpenGroup> openIfUnread(std::size_t place) const {
    const std::scoped_lock lock(mutex_);
    try {
      return place >= firstUnread_ && place < groups_.size() ? open(groups_[place]) : nullptr;
    } catch (const Failure&) {
      return nullptr;  // The group's own turn tells why.
    }
  }

  Batch readChunk(const GroupChunks& chunks, std::size_t chunk) const {
    const std::shared_ptr<OpenGroup> group = openForChunk(chunks);
    Batch batch{.rowCount = chunks.rowsOf(chunk),
                .columns = std::vector<Column>(needed_.size()),
                .origin = std::make_shared<RowNumbers>(file_, chunks.firstRow + chunk * chunks.chunkRows)};
    try {
      std::vector<LeafRows> rows = decode(*group, chunks, chunk);
      file_->checkUnchanged(group->input);
      std::size_t next = 0;
      for (std::size_t c = 0; c < needed_.size(); ++c) {
        if (!needed_[c]) continue;
        const Shape& shape = layout_.columns[c];
        const std::span own(&rows[next], shape.leafEnd - shape.firstLeaf);
        for (LeafRows& each : own) convert(layout_.leaves[leaves_[next++]], each, batch);
        batch.columns[c] = Column(assemble(shape, own, batch.rowCount));
      }
    } catch (...) {
      file_->rethrow(group->input);
    }
    return batch;
  }

  // The leaves that are free come first.
  std::vector<LeafRows> decode(OpenGroup& group, const GroupChunks& chunks, std::size_t chunk) const {
    std::vector<LeafRows> rows(leaves_.size());
    for (const bool waits : {false, true}) {
      for (std::size_t i = 0; i < rows.size(); ++i) {
        if (rows[i].levelCount > 0) continue;
        std::unique_lock lock(group.cursors[i].mutex, std::defer_lock);
        if (!lock.try_lock()) {
          if (!waits) continue;
          workAheadUntilFree(chunks, lock);
        }
        advance(group, i, chunks, chunk);
        if (auto own = group.cursors[i].decoded.extract(chunk))
          rows[i] = std::move(own.mapped());
        else if (waits)
          std::rethrow_exception(group.cursors[i].error);
      }
    }
    return rows;
  }

  // A leaf is busy for long while a large page is unpacked. Each worker that would wait for it starts the
  // leaves of one later group instead, so that a file keeps more workers busy than it has columns.
  void workAheadUntilFree(const GroupChunks& chunks, std::unique_lock<std::mutex>& busy) const {
    constexpr std::size_t kMostGroupsAhead = 4;  // Each keeps a page of every leaf in memory.
    const std::size_t ahead = &chunks - groups_.data() + std::min(++waiterCount_, kMostGroupsAhead);
    const std::shared_ptr<OpenGroup> later = openIfUnread(ahead);
    for (std::size_t i = 0; later && i < leaves_.size() && !busy.try_lock(); ++i)
      if (const std::unique_lock lock(later->cursors[i].mutex, std::try_to_lock); lock)
        advance(*later, i, groups_[ahead], 0);
    --waiterCount_;
    if (!busy) busy.lock();
  }

  void advance(OpenGroup& group, std::size_t i, const GroupChunks& chunks, std::size_t chunk) const {
    SharedCursor& shared = group.cursors[i];
    if (shared.error) return;
    try {
      if (!shared.cursor)
        shared.cursor.emplace(file_->cursor(group.input, chunks.group, layout_, leaves_[i]));
      for (; shared.nextChunk <= chunk; ++shared.nextChunk)
        shared.decoded.emplace(shared.nextChunk, shared.cursor->next(chunks.rowsOf(shared.nextChunk)));
    } catch (...) {
      shared.error = std::current_exception();
    }
  }

  static void convert(const Leaf& leaf, LeafRows& rows, const Batch& batch) {
    try {
      rows.values = heldValues(leaf, std::move(rows.values));
    } catch (const Misfit& misfit) {
      if (leaf.isGuess) throw Surprise();
      const bool isText = leaf.field.detail.form == Detail::Form::Plain;
      throw Failure(
          {.code = isText ? "bad-encoding" : "damaged-parquet",
           .message = "In this row, " + quote(leaf.column) +
                      (isText ? " is not UTF-8 text." : " is larger than the file says that it can be."),
           .remedy =
               isText ? "Write the file again, or declare it in 'columns' as {type: string, format: bytes}."
                      : "Write the file again, or declare it in 'columns' as string.",
           .data = batch.locate(rows.rowOf(misfit.index, leaf))});
    }
  }

  std::shared_ptr<const ParquetFile> file_;
  Layout layout_;
  FieldMask needed_;
  Diagnostic blame_;
  std::vector<std::size_t> leaves_;
  std::size_t chunkBytes_ = 0;
  std::vector<GroupChunks> groups_;

  mutable std::atomic<std::size_t> waiterCount_ = 0;
  mutable std::mutex mutex_;                                        // Guards what follows.
  mutable std::size_t firstUnread_ = 0;                             // Of `groups_`.
  mutable std::map<std::size_t, std::shared_ptr<OpenGroup>> open_;  // Until their last chunk has begun.
};

}  // namespace

std::shared_ptr<Source> makeParquetSource(std::shared_ptr<const ParquetFile> file, Layout layout,
                                          const FieldMask& needed, std::size_t chunkBytes, Diagnostic blame) {
  return std::make_shared<ParquetSource>(std::move(file), std::move(layout), needed, chunkBytes,
                                         std::move(blame));
}

}  // namespace tenon::pq
