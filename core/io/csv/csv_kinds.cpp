#include "core/io/csv/csv_kinds.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/io/csv/csv_kinds.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tenon::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// The first 16 bytes of four cells are one block, and each 16 bits of a mask describe one of them.
constexpr std::uint64_t kFirstBytes = 0x0001'0001'0001'0001;
constexpr std::uint64_t kLastBytes = kFirstBytes << 15U;
constexpr std::size_t kGroupRows = 256;

struct NumberBits {
  std::uint64_t digits = 0;
  std::uint64_t zeros = 0;
  std::uint64_t minuses = 0;
  std::uint64_t points = 0;
  std::uint64_t ends = 0;
};

HWY_INLINE NumberBits classifyBytes(const std::uint8_t* block, char delimiter, char decimal) {
  const hn::CappedTag<std::uint8_t, 64> d;
  NumberBits bits;
  HWY_UNROLL(4)
  for (std::size_t at = 0; at < 64; at += hn::Lanes(d)) {
    const auto bytes = hn::Load(d, block + at);
    const auto isBreak = hn::Or(hn::Eq(bytes, hn::Set(d, '\n')), hn::Eq(bytes, hn::Set(d, '\r')));
    bits.digits |= hn::BitsFromMask(d, hn::Lt(hn::Sub(bytes, hn::Set(d, '0')), hn::Set(d, 10))) << at;
    bits.zeros |= hn::BitsFromMask(d, hn::Eq(bytes, hn::Set(d, '0'))) << at;
    bits.minuses |= hn::BitsFromMask(d, hn::Eq(bytes, hn::Set(d, '-'))) << at;
    bits.points |= hn::BitsFromMask(d, hn::Eq(bytes, hn::Set(d, static_cast<std::uint8_t>(decimal)))) << at;
    bits.ends |=
        hn::BitsFromMask(d, hn::Or(isBreak, hn::Eq(bytes, hn::Set(d, static_cast<std::uint8_t>(delimiter)))))
        << at;
  }
  return bits;
}

// A marker bit walks along each cell; adding it to a run of digit bits carries it to the end of that run.
CellKinds settleInBlocks(const Cells& cells, std::size_t column, char decimal, Buffer<RowId>& unsettled) {
  alignas(64) std::array<std::uint8_t, 16 * kGroupRows> starts;
  const char* text = cells.text.data();
  const std::uint32_t* mark = cells.marks.data() + column;
  const std::size_t stride = cells.stride;
  std::uint64_t anyInts = 0;
  std::uint64_t anyDoubles = 0;
  for (std::size_t begin = 0; begin < cells.rowCount; begin += kGroupRows) {
    const std::size_t count = std::min(kGroupRows, cells.rowCount - begin);
    for (std::size_t i = 0; i < count; ++i, mark += stride) std::memcpy(&starts[16 * i], text + *mark, 16);
    for (std::size_t i = count; i % 4 != 0; ++i) std::memset(&starts[16 * i], '\n', 16);

    for (std::size_t i = 0; i < count; i += 4) {
      const NumberBits bits = classifyBytes(&starts[16 * i], cells.delimiter, decimal);
      const std::uint64_t digits = bits.digits & ~kLastBytes;
      const std::uint64_t firstDigit = (kFirstBytes + (kFirstBytes & bits.minuses)) & digits;
      const std::uint64_t second = (firstDigit << 1U) & ~(((firstDigit & bits.zeros) << 1U) & digits);
      const std::uint64_t afterWhole = (second + digits) & ~digits;
      const std::uint64_t afterFraction =
          ((((afterWhole & bits.points & ~kLastBytes) << 1U) & digits) + digits) & ~digits;
      anyInts |= afterWhole & bits.ends;
      anyDoubles |= afterFraction & bits.ends;
      const std::uint64_t settled = (afterWhole | afterFraction | kFirstBytes) & bits.ends;
      if (hwy::PopCount(settled) == 4) [[likely]]
        continue;
      for (std::size_t cell = 0; cell < 4; ++cell)
        if (((settled >> (16 * cell)) & 0xFFFFU) == 0) unsettled.append(static_cast<RowId>(begin + i + cell));
    }
  }
  return (anyInts != 0 ? kIntCell : kEmptyCell) | (anyDoubles != 0 ? kDoubleCell : kEmptyCell);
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
