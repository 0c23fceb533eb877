// For kernels only: Highway includes it once for each target, which the toggle allows.
#if defined(TENON_BIT_POSITIONS) == defined(HWY_TARGET_TOGGLE)
#ifdef TENON_BIT_POSITIONS
#undef TENON_BIT_POSITIONS
#else
#define TENON_BIT_POSITIONS
#endif

#include <hwy/highway.h>

#include <bit>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace tenon::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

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
