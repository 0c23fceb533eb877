// Parses cells that the reader has found to be numbers, several at a time.
#pragma once

#include <cstdint>

#include "core/table/values.hpp"

namespace tenon {

/// The starts of some cells, side by side.
struct CellWords {
  Buffer<std::uint32_t> sizes;
  Buffer<std::uint64_t> first;   ///< Bytes 0 to 7.
  Buffer<std::uint64_t> second;  ///< Bytes 8 to 15, for doubles.
};

/// Takes up to eight bytes of sign and digits, and returns the rows of all other cells. `out` must be padded.
Buffer<RowId> parseShortNumbers(const CellWords& cells, std::int64_t* out);
/// The same for up to seven bytes on each side of the point, if there is one.
Buffer<RowId> parseShortNumbers(const CellWords& cells, double* out);

}  // namespace tenon
