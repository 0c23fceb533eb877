#pragma once

#include <span>

#include "core/exec/stream.hpp"

namespace tenon {

std::uint64_t weightOf(const Stream& stream);

/// Runs the passes in order, each on all workers. If several chunks throw, the earliest one's exception is
/// the one that comes out, so that an error too is the same at any thread count.
void runPasses(std::span<const Pass> passes, const Workers& workers);

}  // namespace tenon
