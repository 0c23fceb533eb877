#pragma once

#include <cstdint>

namespace tenon {

/// One side of a join.
struct MatchCounts {
  std::uint64_t rows = 0;
  std::uint64_t unmatched = 0;
};

}  // namespace tenon
