#include "core/table/short_numbers.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/table/short_numbers.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tenon::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Words = hn::CappedTag<std::uint64_t, 8>;

constexpr std::uint64_t kEachByte = 0x0101'0101'0101'0101;
constexpr std::uint32_t kFractionScale = 10'000'000;

// Neighbouring digits are combined pairwise, three times. The first digit is the lowest byte.
HWY_INLINE hn::Vec<Words> valuesOf(hn::Vec<Words> digits) {
  const Words d;
  const hn::Repartition<std::uint8_t, Words> bytes;
  const hn::Repartition<std::int8_t, Words> factors;
  const hn::Repartition<std::int16_t, Words> halves;
  const hn::Repartition<std::uint32_t, Words> quads;
  const auto twos = hn::SatWidenMulPairwiseAdd(halves, hn::BitCast(bytes, digits),
                                               hn::BitCast(factors, hn::Set(halves, 0x010A)));
  const auto fours = hn::WidenMulPairwiseAdd(hn::Repartition<std::int32_t, Words>(), twos,
                                             hn::BitCast(halves, hn::Set(quads, 0x0001'0064)));
  return hn::Add(hn::MulEven(hn::BitCast(quads, fours), hn::Set(quads, 10'000)),
                 hn::ShiftRight<32>(hn::BitCast(d, fours)));
}

// The first `count` bytes, one to eight, moved to the top. Those that were digits are then below 10.
HWY_INLINE hn::Vec<Words> digitsOf(hn::Vec<Words> word, hn::Vec<Words> count) {
  const Words d;
  return hn::Shl(hn::Xor(word, hn::Set(d, '0' * kEachByte)),
                 hn::ShiftLeft<3>(hn::And(hn::Sub(hn::Set(d, 8), count), hn::Set(d, 7))));
}

HWY_INLINE hn::Mask<Words> startsWith(hn::Vec<Words> word, char c) {
  const Words d;
  return hn::Eq(hn::And(word, hn::Set(d, 0xFF)), hn::Set(d, c));
}

// `parse(row, word, isNegative, size)` gets words in which a minus has become a zero. It returns bits that
// are set where it cannot parse a cell.
template <class Parse>
HWY_INLINE Buffer<RowId> forEachVector(const CellWords& cells, Parse parse) {
  const Words d;
  Buffer<RowId> others;
  const std::uint64_t* const words = cells.first.data();
  const std::uint32_t* const sizes = cells.sizes.data();
  for (std::size_t row = 0, count = cells.sizes.size(); row < count; row += hn::Lanes(d)) {
    const auto word = hn::LoadU(d, words + row);
    const auto isNegative = startsWith(word, '-');
    const auto faults = parse(row, hn::MaskedAddOr(word, isNegative, word, hn::Set(d, '0' - '-')), isNegative,
                              hn::PromoteTo(d, hn::LoadU(hn::Rebind<std::uint32_t, Words>(), sizes + row)));
    for (auto bits = hn::BitsFromMask(d, hn::Ne(faults, hn::Zero(d))); bits != 0; bits &= bits - 1)
      if (const std::size_t other = row + std::countr_zero(bits); other < count)
        others.append(static_cast<RowId>(other));
  }
  return others;
}

Buffer<RowId> parseIntsInVectors(const CellWords& cells, std::int64_t* out) {
  return forEachVector(cells, [out](std::size_t row, auto word, auto isNegative, auto size) HWY_ATTR {
    const Words d;
    const auto digits = digitsOf(word, size);
    const auto magnitude = valuesOf(digits);
    hn::StoreU(hn::MaskedSubOr(magnitude, isNegative, hn::Zero(d), magnitude), d,
               reinterpret_cast<std::uint64_t*>(out + row));
    return hn::Or(hn::And(digits, hn::Set(d, 0xF0 * kEachByte)),
                  hn::ShiftRight<3>(hn::Sub(hn::Set(d, 8), size)));
  });
}

// Fourteen digits and a power of ten are both exact as doubles, so one division rounds correctly.
Buffer<RowId> parseDoublesInVectors(const CellWords& cells, double* out) {
  return forEachVector(cells, [out, seconds = cells.second.data()](std::size_t row, auto word,
                                                                   auto isNegative, auto size) HWY_ATTR {
    const Words d;
    const hn::Repartition<std::uint32_t, Words> quads;
    const hn::RebindToFloat<Words> doubles;
    const auto seven = hn::Set(d, 7);
    // Of the bytes that a number can hold, only digits have this bit.
    const auto leading =
        hn::ShiftRight<3>(hn::TrailingZeroCount(hn::AndNot(word, hn::Set(d, 0x10 * kEachByte))));
    const auto wholeSize = hn::Min(leading, size);
    const auto restSize = hn::Sub(size, wholeSize);
    const auto shift = hn::ShiftLeft<3>(hn::And(wholeSize, seven));
    const auto rest =
        hn::Or(hn::Shr(word, shift),
               hn::Shl(hn::LoadU(d, seconds + row), hn::And(hn::Sub(hn::Zero(d), shift), hn::Set(d, 63))));
    const auto hasRest = hn::Ne(restSize, hn::Zero(d));
    const auto whole = digitsOf(word, wholeSize);
    // With the point as a zero, the fraction is eight digits.
    const auto fraction = hn::IfThenElseZero(
        hasRest, hn::Shr(digitsOf(hn::Xor(rest, hn::Set(d, '.' ^ '0')), restSize),
                         hn::ShiftLeft<3>(hn::And(hn::Sub(hn::Set(d, 8), restSize), seven))));
    const auto scaled = hn::Add(
        hn::MulEven(hn::BitCast(quads, valuesOf(whole)), hn::Set(quads, kFractionScale)), valuesOf(fraction));
    const auto magnitude = hn::Div(hn::ConvertTo(doubles, hn::BitCast(hn::RebindToSigned<Words>(), scaled)),
                                   hn::Set(doubles, kFractionScale));
    hn::StoreU(hn::IfThenElse(hn::RebindMask(doubles, isNegative), hn::Neg(magnitude), magnitude), doubles,
               out + row);

    const auto oddBytes = hn::Or(hn::And(hn::Or(whole, fraction), hn::Set(d, 0xF0 * kEachByte)),
                                 hn::And(fraction, hn::Set(d, 0xFF)));
    const auto oddSizes = hn::Or3(hn::Sub(wholeSize, hn::Set(d, 1)), wholeSize,
                                  hn::Sub(hn::Set(d, 7), hn::SaturatedSub(restSize, hn::Set(d, 1))));
    return hn::Or(oddBytes, hn::ShiftRight<3>(oddSizes));
  });
}

}  // namespace
}  // namespace tenon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tenon {

HWY_EXPORT(parseIntsInVectors);
HWY_EXPORT(parseDoublesInVectors);

Buffer<RowId> parseShortNumbers(const CellWords& cells, std::int64_t* out) {
  return HWY_DYNAMIC_DISPATCH(parseIntsInVectors)(cells, out);
}

Buffer<RowId> parseShortNumbers(const CellWords& cells, double* out) {
  return HWY_DYNAMIC_DISPATCH(parseDoublesInVectors)(cells, out);
}

}  // namespace tenon
#endif
