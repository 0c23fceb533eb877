// From bound steps to passes. Joins' tables and Combines' results are each made once, by a pass of their own;
// everything between them streams, and is read again if it is needed again. Only what users' code gives is
// kept instead, since a second call may give something else.
#pragma once

#include <map>
#include <set>

#include "core/base/memory_limit.hpp"
#include "core/exec/meter.hpp"
#include "core/plan/holders.hpp"
#include "core/plan/join_matches.hpp"
#include "core/plan/result_cache.hpp"
#include "core/plan/step_figures.hpp"
#include "core/transforms/binder.hpp"

namespace tenon {

struct Target {
  StepId step = 0;
  std::shared_ptr<Sink> sink;  ///< With none, the step runs only for its errors and its count.
  Operators operators = {};    ///< Between the step and the sink.
  std::optional<FieldMask> fields = std::nullopt;  ///< What the sink reads, if not all.
};

struct PlanOptions {
  std::size_t workerCount = 1;
  bool countsMatches = false;
  ResultCache* cache = nullptr;         ///< Steps whose work is found here do not run, and get no figures.
  std::set<StepId> stepsWithCode = {};  ///< Those with a function that runs in a worker.
  MemoryLimit memory = {};
};

/// Runs once.
struct Plan {
  std::vector<Pass> passes;  ///< Those that feed targets come last.
  /// By StepId, one for each time that the step streams or is a sink's owner.
  std::vector<std::vector<std::shared_ptr<const Meter>>> meters;
  /// Rows that a reader has, but need not read, by its meter.
  std::map<const Meter*, std::uint64_t> skippedRows;
  std::vector<std::function<JoinMatches()>> stages;
  /// What the passes make that the cache should get, if they all succeed.
  std::vector<std::function<ResultCache::Entry()>> reusable;

  /// So far; any thread may ask.
  RunFigures figures() const;
  /// For after the passes.
  std::vector<JoinMatches> matches() const;
};

/// The targets must have no obstacles. `errors` must outlive the plan. Both this and the plan's passes throw
/// MustSpill if the holders that are not among `spilling` do not fit.
Plan makePlan(const BoundPipeline& pipeline, std::span<const Target> targets, RowErrors& errors,
              const PlanOptions& options, const Holders& spilling);

}  // namespace tenon
