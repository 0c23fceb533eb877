#pragma once

#include "core/ops/match_counts.hpp"
#include "core/pipeline/document.hpp"

namespace tenon {

/// What one stage of a Join saw.
struct JoinMatches {
  StepId step = 0;
  std::size_t input = 0;  ///< The position in Step::inputs that the stage adds.
  MatchCounts joined;     ///< The rows so far.
  MatchCounts added;
};

}  // namespace tenon
