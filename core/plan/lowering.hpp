// Rewrites a pipeline in the few kinds of step that the planner knows. Tagged outputs, checks, timestamps and
// windows become filters, projections and further keys, so nothing else in the engine has to know of them,
// and a pipeline without them is planned as it is.
#pragma once

#include <set>

#include "core/transforms/binder.hpp"

namespace tenon {

struct LoweredPipeline {
  /// A sink that judges all rows of a step at the end of a run.
  struct Verdict {
    StepId rows = 0;
    std::vector<Projection> columns;
    std::shared_ptr<Sink> sink;
  };

  /// Each step keeps its id and its rows, maybe with hidden columns after its fields. Their parts come last.
  BoundPipeline pipeline;
  /// Steps whose rows go several ways. Their work is best done once for all of those.
  std::set<StepId> forks;
  /// The parts in which a step's own expressions are evaluated.
  std::set<StepId> evaluations;
  std::vector<Verdict> verdicts;
};

/// Covers the steps that are marked. Nothing if they are all plain.
std::optional<LoweredPipeline> lowerPipeline(const BoundPipeline& pipeline, const std::vector<bool>& runs);

}  // namespace tenon
