#include <algorithm>
#include <atomic>

#include "core/base/files.hpp"
#include "core/io/parquet/leaf_values.hpp"
#include "core/io/parquet/parquet.hpp"
#include "core/io/parquet/parquet_source.hpp"

namespace tenon {
namespace pq {
namespace {

class ParquetTable final : public Table {
 public:
  ParquetTable(std::shared_ptr<const ParquetFile> file, Layout layout, std::size_t chunkBytes)
      : file_(std::move(file)), layout_(std::move(layout)), chunkBytes_(chunkBytes) {}

  Schema schema() const override { return layout_.schema(); }
  platform::FileStamp stamp() const override { return file_->stamp; }
  std::uint64_t weight() const override { return file_->weight(); }
  bool isVerified() const override { return std::ranges::none_of(layout_.leaves, &Leaf::isGuess); }

  std::shared_ptr<const Table> scanned(const Workers& workers) const override {
    const std::size_t leafCount = layout_.leaves.size();
    const platform::File input = openInput(file_->path);
    std::vector<std::atomic<bool>> misfits(leafCount);
    std::atomic<std::size_t> next = 0;
    workers.forEachWorker(workers.count(), [&](std::size_t /*worker*/) {
      for (std::size_t task = next++; task < file_->groups.size() * leafCount; task = next++) {
        const std::size_t leaf = task % leafCount;
        if (layout_.leaves[leaf].isGuess && !misfits[leaf] &&
            hasMisfit(input, task / leafCount, leaf, workers))
          misfits[leaf] = true;
      }
    });
    Layout settled = layout_;
    for (std::size_t leaf = 0; leaf < leafCount; ++leaf) {
      if (misfits[leaf]) settled.leaves[leaf].widen();
      settled.leaves[leaf].isGuess = false;
    }
    return std::make_shared<ParquetTable>(file_, std::move(settled), chunkBytes_);
  }

  std::set<std::string> wideValues() const override {
    std::set<std::string> wide;
    for (std::size_t leaf = 0; const std::string& path : layout_.leafPaths())
      if (layout_.leaves[leaf++].isWide()) wide.insert(path);
    return wide;
  }

  std::shared_ptr<const Table> widened(const std::set<std::string>& places) const override {
    Layout wider = layout_;
    for (auto leaf = wider.leaves.begin(); const std::string& path : layout_.leafPaths()) {
      if (places.contains(path) && leaf->canWiden()) leaf->widen();
      ++leaf;
    }
    return std::make_shared<ParquetTable>(file_, std::move(wider), chunkBytes_);
  }

  std::shared_ptr<Source> source(FieldMask needed, Diagnostic blame) const override {
    return makeParquetSource(file_, layout_, needed, chunkBytes_, std::move(blame));
  }

 private:
  bool hasMisfit(const platform::File& input, std::size_t group, std::size_t leaf,
                 const Workers& workers) const {
    constexpr double kStepBytes = 0x1p20;
    const std::size_t step = file_->rowsPerStep(group, {&leaf, 1}, kStepBytes);
    try {
      LeafCursor cursor = file_->cursor(input, group, layout_, leaf);
      for (auto left = static_cast<std::size_t>(file_->groups[group].rowCount); left > 0;
           left -= std::min(left, step)) {
        workers.checkStop();
        heldValues(layout_.leaves[leaf], cursor.next(std::min(left, step)).values);
      }
    } catch (const Misfit&) {
      return true;
    } catch (const Failure&) {
      throw;
    } catch (const std::exception&) {
      // Damage is reported by a source that needs this leaf, which meets it in the order of the rows.
    }
    return false;
  }

  std::shared_ptr<const ParquetFile> file_;
  Layout layout_;
  std::size_t chunkBytes_;
};

}  // namespace
}  // namespace pq

std::shared_ptr<const Table> openParquet(const TableOpening& opening, const Schema& declared) {
  auto [file, layout] = pq::readParquetFooter(opening.file);
  layout.declare(declared);
  for (std::size_t position = 0; position < layout.leaves.size(); ++position) {
    pq::Leaf& leaf = layout.leaves[position];
    if (leaf.isGuess && leaf.storage.physical == pq::Physical::Bytes && file->footer->marksText())
      leaf.widen();
    pq::settleByStatistics(leaf, position, file->groups);
  }
  return std::make_shared<pq::ParquetTable>(std::move(file), std::move(layout), opening.chunkBytes);
}

}  // namespace tenon
