#include "core/io/json/json_stops.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/io/json/json_stops.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/io/text/bit_positions.hpp"

HWY_BEFORE_NAMESPACE();
namespace tenon::HWY_NAMESPACE {
namespace {

std::uint32_t* markStops(std::string_view text, std::uint32_t base, std::uint32_t* out) {
  const hn::CappedTag<std::uint8_t, 64> d;
  for (std::size_t block = 0; block < text.size(); block += 64) {
    std::uint64_t stops = 0;
    HWY_UNROLL(4)
    for (std::size_t at = 0; at < 64; at += hn::Lanes(d)) {
      const auto bytes = hn::LoadU(d, reinterpret_cast<const std::uint8_t*>(text.data() + block + at));
      const auto isQuoting = hn::Or(hn::Eq(bytes, hn::Set(d, '"')), hn::Eq(bytes, hn::Set(d, '\\')));
      stops |= hn::BitsFromMask(d, hn::Or(isQuoting, hn::Lt(bytes, hn::Set(d, ' ')))) << at;
    }
    if (text.size() - block < 64) stops &= (std::uint64_t{1} << (text.size() - block)) - 1;
    out = writePositions(out, stops, base + static_cast<std::uint32_t>(block));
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
