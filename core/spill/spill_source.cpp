#include "core/spill/spill_source.hpp"

#include <algorithm>

namespace tenon {
namespace {

class SpillSource final : public Source {
 public:
  SpillSource(std::function<Blocks()> find, Sieve sieve) : find_(std::move(find)), sieve_(std::move(sieve)) {}

  std::uint64_t weight() const override { return 0; }

  std::size_t divide(double expansion) override {
    constexpr double kExpansionPerRead = 8;  // Each piece of a block reads all of it.
    constexpr double kMostPieces = 64;
    piecesPerBlock_ = static_cast<std::size_t>(std::clamp(expansion / kExpansionPerRead, 1.0, kMostPieces));
    from_ = find_();
    firstRows_.assign(1, 0);
    for (const SpilledRows::Block& block : from_.blocks)
      firstRows_.push_back(firstRows_.back() + block.rowCount);
    return from_.blocks.size() * piecesPerBlock_;
  }

  void read(std::size_t chunk, const Emit& emit) const override {
    const std::size_t index = chunk / piecesPerBlock_;
    const SpilledRows::Block& block = from_.blocks[index];
    const std::size_t begin = block.rowCount * (chunk % piecesPerBlock_) / piecesPerBlock_;
    const std::size_t end = block.rowCount * (chunk % piecesPerBlock_ + 1) / piecesPerBlock_;
    if (begin == end) return;
    Batch batch = slice(from_.rows->read(block), begin, end);
    emit(sieve_ ? sieve_(std::move(batch), firstRows_[index] + begin) : std::move(batch));
  }

 private:
  std::function<Blocks()> find_;
  Sieve sieve_;
  Blocks from_;
  std::vector<std::uint64_t> firstRows_;
  std::size_t piecesPerBlock_ = 1;
};

}  // namespace

Blocks Blocks::of(std::shared_ptr<const SpilledRows> rows, std::size_t partition) {
  const auto blocks = rows->blocks(partition);
  return {std::move(rows), blocks};
}

std::uint64_t Blocks::rowCount() const {
  std::uint64_t count = 0;
  for (const SpilledRows::Block& block : blocks) count += block.rowCount;
  return count;
}

std::uint64_t Blocks::heldBytes() const {
  std::uint64_t bytes = 0;
  for (const SpilledRows::Block& block : blocks) bytes += block.heldBytes();
  return bytes;
}

std::shared_ptr<Source> makeSpillSource(Blocks blocks, Sieve sieve) {
  return std::make_shared<SpillSource>([blocks = std::move(blocks)] { return blocks; }, std::move(sieve));
}

std::shared_ptr<Source> makeSpillSource(std::shared_ptr<const SpilledRows> rows) {
  return std::make_shared<SpillSource>([rows = std::move(rows)] { return Blocks::of(rows, 0); }, Sieve());
}

}  // namespace tenon
