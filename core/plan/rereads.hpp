// Finds the steps whose code a plan would call more than once for a row, unless it kept their rows.
#pragma once

#include <set>

#include "core/plan/build_sides.hpp"

namespace tenon {

/// Those of `calling` that would be streamed again. Each of `roots` is streamed once for the targets.
std::set<StepId> findRereads(const BoundPipeline& pipeline, const std::set<StepId>& calling,
                             const std::set<StepId>& roots, const BuildSides& sides);

}  // namespace tenon
