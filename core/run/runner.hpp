// Binds and runs one request, and starts again when a guess about a file's types proves wrong.
#pragma once

#include "core/plan/planner.hpp"
#include "core/run/request.hpp"

namespace tenon {

/// Why some steps cannot run.
struct Obstructed : std::exception {
  explicit Obstructed(Diagnostics causes) : obstacles(std::move(causes)) {}
  Diagnostics obstacles;
};

/// Failures throw Failure or Obstructed.
class Runner {
 public:
  struct Outcome {
    std::vector<std::optional<std::uint64_t>> rows;  ///< By StepId.
    std::vector<JoinMatches> matches;
    Diagnostics noted;  ///< Row errors under RowErrors::Policy::Note.
  };

  Runner(const Request& request, TableCache& tables);

  const BoundPipeline& pipeline() const { return pipeline_; }
  std::size_t workerCount() const { return workers_.count(); }

  /// Whether the types that these steps see are still guesses.
  bool isProvisional(std::span<const StepId> steps) const { return !guessedTables(steps).empty(); }
  /// Scans the sources of these steps that need it, and binds again. Call it before anything that cannot be
  /// taken back, and before a run that stops early and so would not check every row.
  void verify(std::span<const StepId> steps);

  /// Runs `steps` into the sinks that `makeTargets` makes for them. That is called again after a restart,
  /// when the schemas may have changed.
  Outcome run(std::span<const StepId> steps, RowErrors::Policy policy,
              const std::function<std::vector<Target>()>& makeTargets);

 private:
  void bind();
  std::vector<std::shared_ptr<const TextTable>> guessedTables(std::span<const StepId> steps) const;

  const Request& request_;
  TableCache& tables_;
  Workers workers_;
  BoundPipeline pipeline_;
};

}  // namespace tenon
