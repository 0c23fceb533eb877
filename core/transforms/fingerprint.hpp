#pragma once

#include "core/transforms/binder.hpp"

namespace tenon {

/// A hash of all that a Ready step's rows depend on: its config, its inputs' fingerprints, and its file's
/// version. Names, comments and positions are no part of it.
std::string fingerprintOf(const Step& step, const BoundStep& bound, const BoundPipeline& pipeline);

}  // namespace tenon
