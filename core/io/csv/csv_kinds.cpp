#include "core/io/csv/csv_kinds.hpp"

#include <algorithm>
#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/io/csv/csv_kinds.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tenon::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t kGroupRows = 256;

// Bit i of each entry describes byte i of one cell. An entry past the last cell is an empty cell's.
struct alignas(64) NumberBits {
  using Bits = std::array<std::uint16_t, kGroupRows>;
  Bits digits;
  Bits zeros;
  Bits minuses;
  Bits points;
  Bits ends;
};

HWY_INLINE void classifyBytes(const std::uint8_t* starts, std::size_t count, char delimiter, char decimal,
                              NumberBits& bits) {
  const hn::CappedTag<std::uint8_t, 64> d;
  // Only a line break equals the entry for its last four bits.
  const auto breaks = hn::Dup128VecFromValues(d, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, '\n', 0, 0, '\r', 0, 0);
  for (std::size_t cell = 0; cell < count; cell += hn::Lanes(d) / 16) {
    const auto bytes = hn::Load(d, starts + 16 * cell);
    const auto is = [&](char c) HWY_ATTR { return hn::Eq(bytes, hn::Set(d, static_cast<std::uint8_t>(c))); };
    const auto store = [&](auto mask, NumberBits::Bits& to) HWY_ATTR {
      hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&to[cell]));
    };
    store(hn::Lt(hn::Sub(bytes, hn::Set(d, '0')), hn::Set(d, 10)), bits.digits);
    store(is('0'), bits.zeros);
    store(is('-'), bits.minuses);
    store(is(decimal), bits.points);
    store(hn::Or(hn::Eq(hn::TableLookupBytes(breaks, hn::And(bytes, hn::Set(d, 15))), bytes), is(delimiter)),
          bits.ends);
  }
}

// A marker bit walks along each cell; adding it to a run of digit bits carries it to the end of that run.
CellKinds settleInBlocks(const Cells& cells, std::size_t column, char decimal, Buffer<RowId>& unsettled) {
  constexpr std::size_t kMostLanes = 32;
  const hn::CappedTag<std::uint16_t, kMostLanes> d;
  const auto first = hn::Set(d, 1);
  alignas(64) std::array<std::uint8_t, 16 * kGroupRows> starts;
  NumberBits bits;
  const char* text = cells.text.data();
  const std::uint32_t* mark = cells.marks.data() + column;
  const std::size_t stride = cells.stride;
  auto anyInts = hn::Zero(d);
  auto anyDoubles = hn::Zero(d);
  for (std::size_t begin = 0; begin < cells.rowCount; begin += kGroupRows) {
    std::size_t count = std::min(kGroupRows, cells.rowCount - begin);
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < count; ++i, mark += stride) std::memcpy(&starts[16 * i], text + *mark, 16);
    for (; count % kMostLanes != 0; ++count) std::memset(&starts[16 * count], '\n', 16);
    classifyBytes(starts.data(), count, cells.delimiter, decimal, bits);

    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
      const auto digits = hn::Load(d, &bits.digits[i]);
      const auto ends = hn::Load(d, &bits.ends[i]);
      const auto pastDigits = [&](auto marker)
                                  HWY_ATTR { return hn::AndNot(digits, hn::Add(marker, digits)); };
      const auto digitAfter = [&](auto marker) HWY_ATTR { return hn::And(hn::ShiftLeft<1>(marker), digits); };
      const auto firstDigit = hn::And(hn::Add(first, hn::And(first, hn::Load(d, &bits.minuses[i]))), digits);
      const auto afterWhole = pastDigits(hn::AndNot(
          digitAfter(hn::And(firstDigit, hn::Load(d, &bits.zeros[i]))), hn::ShiftLeft<1>(firstDigit)));
      const auto afterFraction = pastDigits(digitAfter(hn::And(afterWhole, hn::Load(d, &bits.points[i]))));
      anyInts = hn::OrAnd(anyInts, afterWhole, ends);
      anyDoubles = hn::OrAnd(anyDoubles, afterFraction, ends);
      const auto settled = hn::And(hn::Or3(afterWhole, afterFraction, first), ends);
      for (auto others = hn::BitsFromMask(d, hn::Eq(settled, hn::Zero(d))); others != 0; others &= others - 1)
        unsettled.append(static_cast<RowId>(begin + i + std::countr_zero(others)));
    }
  }
  const auto isAny = [&](auto found) HWY_ATTR { return !hn::AllTrue(d, hn::Eq(found, hn::Zero(d))); };
  return (isAny(anyInts) ? kIntCell : kEmptyCell) | (isAny(anyDoubles) ? kDoubleCell : kEmptyCell);
}

}  // namespace
}  // namespace tenon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tenon {

HWY_EXPORT(settleInBlocks);

CellKinds settlePlainCells(const Cells& cells, std::size_t column, char decimal, Buffer<RowId>& unsettled) {
  return HWY_DYNAMIC_DISPATCH(settleInBlocks)(cells, column, decimal, unsettled);
}

}  // namespace tenon
#endif
