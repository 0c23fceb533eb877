// Binds and runs one request, and starts again when a guess about types proves wrong.
#pragma once

#include <set>

#include "core/plan/planner.hpp"
#include "core/run/request.hpp"

namespace tenon {

/// Why some steps cannot run.
struct Obstructed : std::exception {
  explicit Obstructed(Diagnostics causes) : obstacles(std::move(causes)) {}
  Diagnostics obstacles;
};

/// What outlives a request.
struct Caches {
  TableCache tables;
  ResultCache results;
};

/// Failures throw Failure or Obstructed.
class Runner {
 public:
  struct Outcome {
    RunFigures figures;
    std::vector<JoinMatches> matches;
    Diagnostics noted;  ///< Row errors that did not stop it.
  };

  using MakeTargets = std::function<std::vector<Target>()>;

  enum class Purpose : std::uint8_t {
    Run,   ///< Stops at a row's error.
    Look,  ///< Notes it and goes on, and reuses earlier work.
  };

  /// For a run, code is called only on rows whose types are certain, and nothing that it gave before is
  /// reused, since a module that it imports may have changed. With `onlyFor`, the functions that do not lead
  /// to that step are not called for their types, so a slow one cannot hold it up; their steps stay waiting.
  Runner(const Request& request, Caches& caches, Purpose purpose = Purpose::Look,
         std::optional<StepId> onlyFor = {});
  ~Runner();

  const BoundPipeline& pipeline() const { return pipeline_; }
  const Document& document() const { return *request_.document; }
  const Workers& workers() const { return workers_; }
  /// With the defaults filled in.
  const MemoryLimit& memory() const { return memory_; }
  ResultCache& results() const { return caches_.results; }

  /// Whether any step has a function that runs in a worker.
  bool hasCode() const { return !withCode_.empty(); }
  /// Whether the types that these steps see are still guesses.
  bool isProvisional(std::span<const StepId> steps) const;
  /// Scans the sources of these steps that need it, and binds again. Call it before anything that cannot be
  /// taken back, and before a run that stops early and so would not check every row.
  void verify(std::span<const StepId> steps);
  /// The same for the files alone. The types of functions may stay guesses.
  void verifySources(std::span<const StepId> steps);
  /// As `verify`, and throws Obstructed unless they can run. From then on `pipeline` keeps its bound steps
  /// for them.
  void require(std::span<const StepId> steps);

  /// Runs `steps` into the sinks that `makeTargets` makes for them. That is called again after a restart,
  /// when the schemas may have changed.
  Outcome run(std::span<const StepId> steps, Purpose purpose, const MakeTargets& makeTargets);

 private:
  void bind();
  /// Returns whether that leaves the type of no function to be found.
  bool bindOnce();
  /// Returns whether any of these steps' types was a guess. It is not after the next `bind`.
  bool stopGuessing(std::span<const StepId> steps);
  /// Returns whether any needed it.
  bool scanSources(std::span<const StepId> steps);
  ResultCache& codeResults() { return purpose_ == Purpose::Run ? ownResults_ : caches_.results; }
  std::vector<StepId> guessedFunctions(std::span<const StepId> steps) const;
  void reportProgress(double share);
  Outcome attempt(Purpose purpose, const MakeTargets& makeTargets);
  std::vector<std::shared_ptr<const Table>> guessedTables(std::span<const StepId> steps) const;

  const Request& request_;
  Caches& caches_;
  Purpose purpose_;
  std::optional<StepId> onlyFor_;
  MemoryLimit memory_;
  ResultCache ownResults_;
  std::weak_ptr<const Plan> running_;
  std::chrono::steady_clock::time_point nextFigures_;
  Workers workers_;
  BoundPipeline pipeline_;
  std::unique_ptr<PythonHost> python_;
  std::size_t scanCount_ = 0;
  std::set<StepId> withCode_;  ///< The steps with a function that runs in a worker.
  std::set<StepId> guessed_;   ///< The steps with a function whose type is a guess.
  std::set<StepId> scanned_;   ///< Those whose functions' types must come from all rows.
};

}  // namespace tenon
