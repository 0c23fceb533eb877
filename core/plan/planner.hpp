// From bound steps to passes. Joins' tables and Combines' results are each made once, by a pass of their own;
// everything between them streams, and is read again if it is needed again.
#pragma once

#include "core/ops/join_probe.hpp"
#include "core/ops/row_counter.hpp"
#include "core/plan/join_matches.hpp"
#include "core/transforms/binder.hpp"

namespace tenon {

struct Target {
  StepId step = 0;
  std::shared_ptr<Sink>
      sink;  ///< Gets every column. With none, the step runs only for its errors and its count.
};

struct PlanOptions {
  std::size_t workerCount = 1;
  bool countsMatches = false;
};

/// Runs once.
struct Plan {
  struct Stage {
    StepId step;
    std::size_t input;
    bool streamsAdded;
    std::shared_ptr<const JoinProbe> probe;
  };

  std::vector<Pass> passes;
  std::vector<std::shared_ptr<const RowCounter>> counters;  ///< By StepId; null for a step that does not run.
  std::vector<Stage> stages;                                ///< Only if matches are counted.

  /// These two are for after the passes.
  std::vector<std::optional<std::uint64_t>> rowCounts() const;
  std::vector<JoinMatches> matches() const;
};

/// The targets must have no obstacles. `errors` must outlive the plan.
Plan makePlan(const BoundPipeline& pipeline, std::span<const Target> targets, RowErrors& errors,
              const PlanOptions& options);

}  // namespace tenon
