// A stream's rows on disk, divided into partitions that each keep the order of the stream. The files have no
// names, so they go when this does or when the process dies.
#pragma once

#include "core/base/open_file.hpp"
#include "core/exec/stream.hpp"
#include "core/spill/packed_rows.hpp"

namespace tenon {

enum class Lines : std::uint8_t {
  Dropped,
  Kept,  ///< An error can still name a row's line, while the plan that read it lives.
};

/// Passes fill it one after another, and then any threads may read. Blocks are cut by the rows alone.
class SpilledRows final : public Sink {
 public:
  /// Gives each row's partition. Workers call it at the same time.
  using Router = std::function<Buffer<std::uint32_t>(const Batch&)>;

  struct Block {
    std::size_t file = 0;
    std::uint64_t offset = 0;
    std::size_t byteCount = 0;
    std::size_t rowCount = 0;
    std::size_t layout = 0;

    /// Roughly, in a join's table.
    std::uint64_t heldBytes() const;
  };

  /// One partition needs no router.
  SpilledRows(SharedSpace space, Lines lines, std::size_t partitionCount = 1, Router router = {});
  ~SpilledRows() override;

  std::unique_ptr<Part> newPart(std::size_t worker) override;
  void finish(const Workers& workers) override;

  std::size_t partitionCount() const { return blocks_.size(); }
  std::span<const Block> blocks(std::size_t partition) const { return blocks_[partition]; }
  std::uint64_t fileBytes() const;
  Batch read(const Block& block) const;

  /// Call it before the rows outlive their plan.
  void dropLines() { lines_ = nullptr; }

 private:
  class SpillPart;
  struct Filling;

  std::size_t numberLayout(const PackedRows& rows);
  std::shared_ptr<Filling> seal(std::size_t partition);
  void write(const Filling& filling) const;
  Failure spillFailure(const std::error_code& cause) const;

  std::filesystem::path folder_;
  std::size_t blockBytes_;
  SharedSpace lines_;
  Router router_;
  std::vector<platform::File> files_;  ///< Several, since the system lets one thread at a time write to each.
  std::vector<std::uint64_t> fileSizes_;
  std::vector<RowLayout> layouts_;
  std::vector<FieldMask> verbatim_;  ///< By layout: true only if it was so in every batch.
  std::vector<std::vector<Block>> blocks_;
  std::vector<std::shared_ptr<Filling>> filling_;  ///< By partition; null where no block is begun.
};

}  // namespace tenon
