// Makes a plan and runs it, again with more of it spilling until it fits in memory.
#pragma once

#include "core/plan/planner.hpp"

namespace tenon {

struct PlanRun {
  std::shared_ptr<const Plan> plan;  ///< Only for its figures and matches.
  Diagnostics noted;                 ///< Row errors that did not stop it.
};

/// `onStart` sees each plan before its passes run. The cache of `options` gets what can be reused.
PlanRun runPlan(const BoundPipeline& pipeline, std::span<const Target> targets, RowErrors::Policy policy,
                const PlanOptions& options, const Workers& workers,
                const std::function<void(const std::shared_ptr<const Plan>&)>& onStart = {});

}  // namespace tenon
