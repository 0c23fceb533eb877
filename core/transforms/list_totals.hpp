// What Export writes for a Combine's `concat` where a list may be null, on which Beam's own fails.
#pragma once

#include <string_view>

namespace tenon {

inline constexpr std::string_view kNullSkippingConcat =
    "lambda lists: [item for items in lists if items is not None for item in items]";

}  // namespace tenon
