#pragma once

#include <cstdint>
#include <string_view>

#include "core/base/buffer.hpp"

namespace tenon {

/// Whether a byte stops a plain string: a quote, a backslash or a control character such as a line break.
inline bool isJsonStop(char c) { return c == '"' || c == '\\' || static_cast<unsigned char>(c) < ' '; }

/// `base` plus the position of each such byte in a padded text. With these at hand, finding the end of one
/// value does not have to wait for the one before.
Buffer<std::uint32_t> findJsonStops(std::string_view text, std::uint32_t base);

}  // namespace tenon
