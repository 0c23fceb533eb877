#include "core/table/short_ints.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/table/short_ints.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tenon::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Words = hn::CappedTag<std::uint64_t, 8>;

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

bool parseInVectors(std::span<const std::string_view> texts, std::int64_t* out) {
  constexpr std::size_t kGroupRows = 256;
  constexpr std::uint64_t kEachByte = 0x0101'0101'0101'0101;
  const Words d;
  alignas(64) std::array<std::uint64_t, kGroupRows> words{};
  alignas(64) std::array<std::uint64_t, kGroupRows> sizes{};
  auto anyOther = hn::MaskFalse(d);
  for (std::size_t begin = 0; begin < texts.size(); begin += kGroupRows) {
    const std::size_t count = std::min(kGroupRows, texts.size() - begin);
    for (std::size_t i = 0; i < count; ++i) {
      std::memcpy(&words[i], texts[begin + i].data(), sizeof(std::uint64_t));
      sizes[i] = texts[begin + i].size();
    }
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
      const auto word = hn::Load(d, &words[i]);
      const auto spare = hn::Sub(hn::Set(d, 8), hn::Load(d, &sizes[i]));
      const auto isNegative = hn::Eq(hn::And(word, hn::Set(d, 0xFF)), hn::Set(d, '-'));
      // With the sign as a zero and the text moved to the top, every byte of a plain integer is below 10.
      const auto unsignedWord = hn::IfThenElse(isNegative, hn::Add(word, hn::Set(d, '0' - '-')), word);
      const auto digits = hn::Shl(hn::Xor(unsignedWord, hn::Set(d, '0' * kEachByte)),
                                  hn::ShiftLeft<3>(hn::And(spare, hn::Set(d, 7))));
      const auto isOther = hn::Ne(
          hn::Or(hn::And(digits, hn::Set(d, 0xF0 * kEachByte)), hn::ShiftRight<3>(spare)), hn::Zero(d));
      const auto magnitude = valuesOf(digits);
      const auto value = hn::IfThenElse(isNegative, hn::Sub(hn::Zero(d), magnitude), magnitude);
      hn::StoreU(hn::IfThenElse(isOther, hn::Set(d, static_cast<std::uint64_t>(kNotShort)), value), d,
                 reinterpret_cast<std::uint64_t*>(out + begin + i));
      anyOther = hn::Or(anyOther, hn::And(isOther, hn::FirstN(d, std::min(count - i, hn::Lanes(d)))));
    }
  }
  return !hn::AllFalse(d, anyOther);
}

}  // namespace
}  // namespace tenon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tenon {

HWY_EXPORT(parseInVectors);

bool parseShortInts(std::span<const std::string_view> texts, std::int64_t* out) {
  return HWY_DYNAMIC_DISPATCH(parseInVectors)(texts, out);
}

}  // namespace tenon
#endif
