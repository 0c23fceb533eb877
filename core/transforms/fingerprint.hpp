#pragma once

#include "core/transforms/binder.hpp"

namespace tenon {

/// Differs whenever the step's type or config does.
std::string configDigest(const Step& step);

/// A hash of all that a Ready step's rows depend on: its config, its inputs' fingerprints, and its file's
/// version. Names, comments and positions are no part of it.
std::string fingerprintOf(const Step& step, const BoundStep& bound, const BoundPipeline& pipeline);

}  // namespace tenon
