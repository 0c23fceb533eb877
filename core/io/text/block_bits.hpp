// Blocks of 64 bytes as words, in which bit i describes byte i. For kernels only: Highway includes it once
// for each target, which the toggle allows.
#if defined(TENON_BLOCK_BITS) == defined(HWY_TARGET_TOGGLE)
#ifdef TENON_BLOCK_BITS
#undef TENON_BLOCK_BITS
#else
#define TENON_BLOCK_BITS
#endif

#include <hwy/highway.h>

#include <bit>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace tenon::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using BlockBytes = hn::CappedTag<std::uint8_t, 64>;

template <class Vector>
HWY_INLINE auto isByte(Vector bytes, char c) {
  return hn::Eq(bytes, hn::Set(hn::DFromV<Vector>(), static_cast<std::uint8_t>(c)));
}

/// Only a line break equals the entry for its last four bits.
HWY_INLINE auto isLineBreak(hn::Vec<BlockBytes> bytes) {
  const BlockBytes d;
  const auto breaks = hn::Dup128VecFromValues(d, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, '\n', 0, 0, '\r', 0, 0);
  return hn::Eq(hn::TableLookupBytes(breaks, hn::And(bytes, hn::Set(d, 15))), bytes);
}

/// `test` turns a vector of the block's bytes into a mask.
template <class Test>
HWY_INLINE std::uint64_t bitsWhere(const char* block, Test test) {
  const BlockBytes d;
  std::uint64_t bits = 0;
  HWY_UNROLL(4)
  for (std::size_t at = 0; at < 64; at += hn::Lanes(d))
    bits |= hn::BitsFromMask(d, test(hn::LoadU(d, reinterpret_cast<const std::uint8_t*>(block + at)))) << at;
  return bits;
}

HWY_INLINE std::uint64_t bitsOf(const char* block, char c) {
  return bitsWhere(block, [c](auto bytes) HWY_ATTR { return isByte(bytes, c); });
}

HWY_INLINE std::uint64_t breakBits(const char* block) {
  return bitsWhere(block, [](auto bytes) HWY_ATTR { return isLineBreak(bytes); });
}

HWY_INLINE std::uint64_t firstBits(std::size_t count) {
  return count < 64 ? (std::uint64_t{1} << count) - 1 : ~std::uint64_t{0};
}

/// The bytes from each opening quote up to its closing one. `startsInside` is 0 or 1.
HWY_INLINE std::uint64_t insideQuotes(std::uint64_t quotes, std::uint64_t startsInside) {
  HWY_UNROLL(6)
  for (unsigned shift = 1; shift < 64; shift *= 2) quotes ^= quotes << shift;
  return quotes ^ (0 - startsInside);
}

HWY_INLINE hn::Mask<BlockBytes> maskOfBits(std::uint64_t bits) {
  return hn::LoadMaskBits(BlockBytes(), reinterpret_cast<const std::uint8_t*>(&bits));
}

/// Writes the block's bytes whose bits are set, and up to 64 of rubbish after them. `vectorAt` gives the
/// bytes from a position on.
template <class VectorAt>
HWY_INLINE std::uint8_t* writeChosen(std::uint8_t* out, std::uint64_t bits, VectorAt vectorAt) {
  const BlockBytes d;
  HWY_UNROLL(4)
  for (std::size_t at = 0; at < 64; at += hn::Lanes(d)) {
    hn::StoreU(hn::Compress(vectorAt(at), maskOfBits(bits >> at)), d, out);
    out += hwy::PopCount(bits >> at & firstBits(hn::Lanes(d)));
  }
  return out;
}

/// Writes `base` plus the position of each set bit, and up to 16 entries of rubbish after them.
HWY_INLINE std::uint32_t* writePositions(std::uint32_t* out, std::uint64_t bits, std::uint32_t base) {
  std::uint32_t* const end = out + hwy::PopCount(bits);
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL
  const hn::Full512<std::uint8_t> bytes;
  const hn::Full512<std::uint32_t> words;
  auto positions = hn::CompressBits(hn::Iota(bytes, 0), reinterpret_cast<const std::uint8_t*>(&bits));
  for (;; positions = hn::SlideDownBlocks<1>(bytes, positions)) {
    hn::StoreU(hn::Add(hn::PromoteTo(words, hn::ExtractBlock<0>(positions)), hn::Set(words, base)), words,
               out);
    out += 16;
    if (out >= end) break;
  }
#else
  while (out < end) {
    HWY_UNROLL(12)
    for (int i = 0; i < 12; ++i) {
      *out++ = base + static_cast<std::uint32_t>(std::countr_zero(bits));
      bits &= bits - 1;
    }
  }
#endif
  return end;
}

}  // namespace tenon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
