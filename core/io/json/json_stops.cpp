#include "core/io/json/json_stops.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/io/json/json_stops.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/io/text/block_bits.hpp"

HWY_BEFORE_NAMESPACE();
namespace tenon::HWY_NAMESPACE {
namespace {

std::uint32_t* markStops(std::string_view text, std::uint32_t base, std::uint32_t* out) {
  for (std::size_t block = 0; block < text.size(); block += 64) {
    const std::uint64_t stops = bitsWhere(text.data() + block, [](auto bytes) HWY_ATTR {
      return hn::Or(hn::Or(isByte(bytes, '"'), isByte(bytes, '\\')),
                    hn::Lt(bytes, hn::Set(BlockBytes(), ' ')));
    });
    out =
        writePositions(out, stops & firstBits(text.size() - block), base + static_cast<std::uint32_t>(block));
  }
  return out;
}

}  // namespace
}  // namespace tenon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tenon {

HWY_EXPORT(markStops);

Buffer<std::uint32_t> findJsonStops(std::string_view text, std::uint32_t base) {
  Buffer<std::uint32_t> stops(text.size());
  stops.resize(HWY_DYNAMIC_DISPATCH(markStops)(text, base, stops.data()) - stops.data());
  return stops;
}

}  // namespace tenon
#endif
