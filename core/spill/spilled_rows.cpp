#include "core/spill/spilled_rows.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "core/base/wording.hpp"
#include "core/spill/memory_budget.hpp"

namespace tenon {

// A commit only reserves room in a block. The bytes are copied in parallel, and whoever is last writes them.
struct SpilledRows::Filling {
  Block block;
  Buffer<char> bytes;
  std::atomic<std::size_t> pending = 1;  // Copies still to be made, and one more until it is sealed.
};

class SpilledRows::SpillPart final : public Part {
 public:
  explicit SpillPart(SpilledRows& all) : all_(all) {}

  void add(const Batch& batch) override {
    const Buffer<std::uint32_t> partitions =
        all_.router_ ? all_.router_(batch) : Buffer<std::uint32_t>(batch.rowCount, 0);
    packed_.push_back(packRows(batch, partitions, all_.partitionCount(), all_.lines_.get()));
    byteCount_ += packed_.back().bytes.size() + all_.partitionCount() * sizeof(PackedRows::Share);
  }

  bool isFull() const override { return byteCount_ >= kFullBytes; }

  void commit() override {
    for (const PackedRows& rows : packed_) {
      const std::size_t layout = all_.numberLayout(rows);
      const char* from = rows.bytes.data();
      for (std::size_t p = 0; p < rows.shares.size(); from += rows.shares[p++].byteCount)
        if (rows.shares[p].rowCount > 0) reserve(p, layout, rows.shares[p], from);
    }
  }

  void complete() override {
    for (Copy& copy : copies_) {
      const std::shared_ptr<Filling> into = std::move(copy.into);
      std::ranges::copy(copy.bytes, into->bytes.data() + copy.offset);
      if (--into->pending == 0) all_.write(*into);
    }
  }

 private:
  static constexpr std::size_t kFullBytes = std::size_t{2} << 20U;

  struct Copy {
    std::shared_ptr<Filling> into;
    std::size_t offset = 0;
    std::string_view bytes = {};
  };

  void reserve(std::size_t partition, std::size_t layout, const PackedRows::Share& share, const char* from) {
    std::shared_ptr<Filling>& open = all_.filling_[partition];
    if (open &&
        (open->block.layout != layout || open->block.byteCount + share.byteCount > open->bytes.size()))
      copies_.push_back({all_.seal(partition)});
    if (!open)
      open = std::make_shared<Filling>(Block{.layout = layout},
                                       Buffer<char>(std::max(all_.blockBytes_, share.byteCount)));
    ++open->pending;
    copies_.push_back({open, open->block.byteCount, {from, share.byteCount}});
    open->block.byteCount += share.byteCount;
    open->block.rowCount += share.rowCount;
    if (open->block.byteCount >= all_.blockBytes_ || open->block.rowCount >= kBatchRows)
      copies_.push_back({all_.seal(partition)});
  }

  SpilledRows& all_;
  std::vector<PackedRows> packed_;
  std::size_t byteCount_ = 0;
  std::vector<Copy> copies_;
};

std::uint64_t SpilledRows::Block::heldBytes() const { return byteCount + rowCount * kIndexBytesPerRow; }

SpilledRows::SpilledRows(SharedSpace space, Lines lines, std::size_t partitionCount, Router router)
    : folder_(space->folder()),
      blockBytes_(space->blockBytes()),
      lines_(lines == Lines::Kept ? std::move(space) : nullptr),
      router_(std::move(router)),
      blocks_(partitionCount),
      filling_(partitionCount) {
  constexpr std::size_t kMostFiles = 4;
  fileSizes_.resize(std::min(partitionCount, kMostFiles));
  try {
    while (files_.size() < fileSizes_.size()) files_.push_back(platform::File::createScratch(folder_));
  } catch (const std::system_error& error) {
    throw spillFailure(error.code());
  }
}

SpilledRows::~SpilledRows() = default;

std::unique_ptr<Sink::Part> SpilledRows::newPart(std::size_t /*worker*/) {
  return std::make_unique<SpillPart>(*this);
}

void SpilledRows::finish(const Workers& workers) {
  for (std::size_t partition = 0; partition < filling_.size(); ++partition) {
    workers.checkStop();
    if (filling_[partition]) write(*seal(partition));
  }
}

std::uint64_t SpilledRows::fileBytes() const { return std::reduce(fileSizes_.begin(), fileSizes_.end()); }

Batch SpilledRows::read(const Block& block) const {
  Buffer<char> bytes(block.byteCount);
  try {
    if (files_[block.file].read(block.offset, bytes) < bytes.size())
      throw std::system_error(std::make_error_code(std::errc::io_error));
  } catch (const std::system_error& error) {
    throw spillFailure(error.code());
  }
  return unpackRows(std::move(bytes), block.rowCount, layouts_[block.layout], verbatim_[block.layout],
                    lines_);
}

std::size_t SpilledRows::numberLayout(const PackedRows& rows) {
  const auto number = static_cast<std::size_t>(std::ranges::find(layouts_, rows.layout) - layouts_.begin());
  if (number == layouts_.size()) {
    layouts_.push_back(rows.layout);
    verbatim_.push_back(rows.verbatim);
  }
  std::ranges::transform(verbatim_[number], rows.verbatim, verbatim_[number].begin(), std::logical_and());
  return number;
}

std::shared_ptr<SpilledRows::Filling> SpilledRows::seal(std::size_t partition) {
  Block& block = filling_[partition]->block;
  block.file = partition % files_.size();
  block.offset = std::exchange(fileSizes_[block.file], fileSizes_[block.file] + block.byteCount);
  blocks_[partition].push_back(block);
  return std::move(filling_[partition]);
}

void SpilledRows::write(const Filling& filling) const {
  try {
    files_[filling.block.file].write(filling.block.offset, {filling.bytes.data(), filling.block.byteCount});
  } catch (const std::system_error& error) {
    throw spillFailure(error.code());
  }
}

Failure SpilledRows::spillFailure(const std::error_code& cause) const {
  return Failure({.code = "no-spill-space",
                  .message = "These rows do not fit in memory, and cannot be spilled to '" +
                             printable(folder_.string()) + "': " + cause.message() + ".",
                  .remedy =
                      "Free some space there, choose a folder on another disk with --spill-folder, or raise "
                      "--memory. In the editor, both are under Pipeline > Memory."});
}

}  // namespace tenon
