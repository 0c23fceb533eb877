#pragma once

#include "core/io/parquet/layout.hpp"
#include "core/io/parquet/piece.hpp"

namespace tenon::pq {

/// Adds one leaf of one row group to `out`. The caller sees to the offset in the result.
ChunkFacts encodeChunk(const Leaf& leaf, std::vector<Piece> pieces, Buffer<char>& out);

}  // namespace tenon::pq
