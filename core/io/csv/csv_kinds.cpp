#include "core/io/csv/csv_kinds.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/io/csv/csv_kinds.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/io/text/block_bits.hpp"

HWY_BEFORE_NAMESPACE();
namespace tenon::HWY_NAMESPACE {
namespace {

using Words = hn::CappedTag<std::uint64_t, 8>;
constexpr std::size_t kTileBlocks = 64;

// A bit for each byte of a tile of text, after those of the block before the tile.
class TileBits {
 public:
  std::uint64_t& operator[](std::size_t block) { return words_[kLead + block]; }
  /// Words that start `back` bytes of text before those of the blocks.
  HWY_INLINE hn::Vec<Words> load(std::size_t block, std::size_t back) const {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(&words_[kLead + block]);
    return hn::BitCast(Words(), hn::LoadU(hn::Repartition<std::uint8_t, Words>(), bytes - back / 8));
  }
  void startNextTile() { words_[kLead - 1] = words_.back(); }

 private:
  static constexpr std::size_t kLead = 8;
  alignas(64) std::array<std::uint64_t, kLead + kTileBlocks> words_{};
};

struct Tile {
  TileBits ends;  // Separators outside quotes.
  TileBits digits;
  TileBits zeros;
  TileBits minuses;
  TileBits points;
  // At the ends of such cells.
  TileBits plains;
  TileBits ints;
  TileBits doubles;
};

struct CellEnds {
  hn::Vec<Words> plains;
  hn::Vec<Words> ints;
  hn::Vec<Words> doubles;
};

// Of the cells that lie whole in a word. A marker bit walks along each; adding it to a run of digit bits
// carries it to the end of that run.
HWY_INLINE CellEnds findPlainCells(const Tile& tile, std::size_t block, std::size_t back) {
  const auto ends = tile.ends.load(block, back);
  const auto digits = hn::AndNot(ends, tile.digits.load(block, back));
  const auto pastDigits = [&](auto marker) HWY_ATTR { return hn::AndNot(digits, hn::Add(marker, digits)); };
  const auto starts = hn::ShiftLeft<1>(ends);
  const auto signs = hn::And(starts, hn::AndNot(ends, tile.minuses.load(block, back)));
  const auto padding = hn::And(tile.zeros.load(block, back), hn::ShiftRight<1>(digits));
  const auto afterWhole = pastDigits(hn::AndNot(padding, hn::And(hn::Add(starts, signs), digits)));
  const auto afterPoint = hn::ShiftLeft<1>(hn::And(afterWhole, tile.points.load(block, back)));
  const auto doubles = pastDigits(hn::And(afterPoint, digits));
  auto afterSixteenDigits = hn::ShiftLeft<1>(digits);
  HWY_UNROLL(4)
  for (int run = 1; run < 16; run *= 2)
    afterSixteenDigits = hn::And(afterSixteenDigits, hn::ShiftLeftSame(afterSixteenDigits, run));
  const auto ints = hn::AndNot(afterSixteenDigits, afterWhole);
  return {hn::Or3(starts, ints, doubles), ints, doubles};
}

// Each half of a word is judged as the upper half of one, so that the 32 bytes before it are in sight.
HWY_INLINE void findPlainCells(Tile& tile) {
  const Words d;
  for (std::size_t block = 0; block < kTileBlocks; block += hn::Lanes(d)) {
    const CellEnds lower = findPlainCells(tile, block, 32);
    const CellEnds upper = findPlainCells(tile, block, 0);
    const auto store = [&](auto low, auto high, TileBits& to) HWY_ATTR {
      hn::Store(hn::OrAnd(hn::ShiftRight<32>(low), high, hn::Set(d, ~firstBits(32))), d, &to[block]);
    };
    store(lower.plains, upper.plains, tile.plains);
    store(lower.ints, upper.ints, tile.ints);
    store(lower.doubles, upper.doubles, tile.doubles);
  }
}

// Zeros follow the text. The three stages are loops of their own, since one long chain would leave most of
// the processor idle.
void classifyCells(const Cells& cells, char decimal, CellKinds* out) {
  const BlockBytes d;
  const char delimiter = cells.delimiter;
  const char* const end = cells.text.data() + cells.marks.end()[-1];
  Tile tile;
  tile.ends[kTileBlocks - 1] = ~firstBits(63);
  std::uint64_t wasInside = 0;
  for (const char* text = cells.text.data() + cells.marks[0]; text < end;) {
    const std::size_t count = std::min<std::size_t>(kTileBlocks, (end - text + 63) / 64);
    for (TileBits* bits : {&tile.ends, &tile.digits, &tile.zeros, &tile.minuses, &tile.points})
      bits->startNextTile();
    for (std::size_t block = 0; block < count; ++block, text += 64) {
      const std::uint64_t quotes = bitsOf(text, '"');
      const std::uint64_t ends = bitsWhere(
          text, [&](auto bytes) HWY_ATTR { return hn::Or(isByte(bytes, delimiter), isLineBreak(bytes)); });
      const std::uint64_t digits = bitsWhere(
          text, [&](auto bytes) HWY_ATTR { return hn::Lt(hn::Sub(bytes, hn::Set(d, '0')), hn::Set(d, 10)); });
      const std::uint64_t zeros = bitsOf(text, '0');
      const std::uint64_t minuses = bitsOf(text, '-');
      tile.points[block] = bitsOf(text, decimal);
      tile.ends[block] = ends;
      tile.digits[block] = digits;
      tile.zeros[block] = zeros;
      tile.minuses[block] = minuses;
      if ((quotes | wasInside) == 0) continue;
      const std::uint64_t inside = insideQuotes(quotes, wasInside);
      tile.ends[block] &= ~inside;
      wasInside = inside >> 63U;
    }
    findPlainCells(tile);
    for (std::size_t block = 0; block < count; ++block) {
      out = writeChosen(out, tile.ends[block], [&](std::size_t at) HWY_ATTR {
        auto kinds = hn::IfThenZeroElse(maskOfBits(tile.plains[block] >> at), hn::Set(d, kTextCell));
        kinds = hn::IfThenElse(maskOfBits(tile.ints[block] >> at), hn::Set(d, kIntCell), kinds);
        return hn::IfThenElse(maskOfBits(tile.doubles[block] >> at), hn::Set(d, kDoubleCell), kinds);
      });
    }
  }
}

// Lays the later half of the rows over the earlier, until one is left.
void mergeRows(CellKinds* kinds, std::size_t rowCount, std::size_t stride) {
  const BlockBytes d;
  for (; rowCount > 1; rowCount -= rowCount / 2) {
    const std::size_t count = rowCount / 2 * stride;
    const CellKinds* later = kinds + rowCount * stride - count;
    for (std::size_t at = 0; at < count; at += hn::Lanes(d)) {
      const auto laid =
          hn::IfThenElseZero(hn::FirstN(d, std::min(count - at, hn::Lanes(d))), hn::LoadU(d, later + at));
      hn::StoreU(hn::Or(hn::LoadU(d, kinds + at), laid), d, kinds + at);
    }
  }
}

}  // namespace
}  // namespace tenon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tenon {

HWY_EXPORT(classifyCells);
HWY_EXPORT(mergeRows);

CellKinds PlainKinds::settle(std::size_t column, Buffer<RowId>& unsettled) {
  if (cells_.rowCount == 0) return kEmptyCell;
  if (ofCell_.empty()) {
    ofCell_.resize(cells_.rowCount * cells_.stride);
    HWY_DYNAMIC_DISPATCH(classifyCells)(cells_, decimal_, ofCell_.data());
    ofColumn_ = ofCell_;
    HWY_DYNAMIC_DISPATCH(mergeRows)(ofColumn_.data(), cells_.rowCount, cells_.stride);
  }
  if ((ofColumn_[column] & kTextCell) != 0) {
    unsettled.resize(cells_.rowCount);
    RowId* out = unsettled.data();
    const CellKinds* kind = &ofCell_[column];
    for (std::size_t row = 0, rowCount = cells_.rowCount, stride = cells_.stride; row < rowCount; ++row) {
      *out = static_cast<RowId>(row);
      out += kind[row * stride] == kTextCell ? 1 : 0;
    }
    unsettled.resize(out - unsettled.data());
  }
  return ofColumn_[column] & ~kTextCell;
}

}  // namespace tenon
#endif
