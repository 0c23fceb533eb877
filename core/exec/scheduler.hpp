#pragma once

#include <span>

#include "core/exec/stream.hpp"

namespace tenon {

/// A chunk's place in a run: the number of its leg among all passes, and its own number.
using ChunkPlace = std::pair<std::size_t, std::size_t>;

/// Of the chunk that this thread is working on.
ChunkPlace currentChunk();

std::uint64_t weightOf(const Stream& stream);

/// Runs the passes in order, each on all workers. If several chunks throw, the earliest one's exception is
/// the one that comes out, so that an error too is the same at any thread count. Returns the last chunk that
/// counted: workers may have gone past it before the sinks were satisfied.
ChunkPlace runPasses(std::span<const Pass> passes, const Workers& workers);

}  // namespace tenon
