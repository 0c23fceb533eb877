#include "core/run/runner.hpp"

#include <algorithm>

#include "core/exec/scheduler.hpp"

namespace tenon {

namespace {

Failure dataChanged() {
  return Failure({.code = "file-changed",
                  .message = "A data file changed while it was being read.",
                  .remedy = "Run again once nothing is writing to it."});
}

void refuseObstacles(const BoundPipeline& pipeline, std::span<const StepId> steps) {
  if (Diagnostics obstacles = pipeline.obstacles(steps); !obstacles.empty())
    throw Obstructed(std::move(obstacles));
}

}  // namespace

Runner::Runner(const Request& request, Caches& caches)
    : request_(request),
      caches_(caches),
      workers_(static_cast<std::size_t>(request.threads), request.stop,
               [this](double share) { reportProgress(share); }) {
  bind();
}

void Runner::reportProgress(double share) {
  constexpr std::chrono::milliseconds kBetweenFigures{50};
  if (request_.onProgress) request_.onProgress(share);
  if (!request_.onFigures || running_.expired() || std::chrono::steady_clock::now() < nextFigures_) return;
  nextFigures_ = std::chrono::steady_clock::now() + kBetweenFigures;
  request_.onFigures(running_.lock()->figures());
}

void Runner::bind() {
  const auto openTable = [this](const TableRequest& table) {
    workers_.checkStop();
    return caches_.tables.open(table, request_.chunkBytes, workers_);
  };
  pipeline_ = bindPipeline(*request_.document, {baseFolder(request_), openTable});
}

std::vector<std::shared_ptr<const Table>> Runner::guessedTables(std::span<const StepId> steps) const {
  const std::vector<bool> upstream = pipeline_.upstreamOf(steps);
  std::vector<std::shared_ptr<const Table>> guessed;
  for (StepId id = 0; id < upstream.size(); ++id) {
    const auto* read = std::get_if<ReadStep>(&pipeline_.steps[id].work);
    if (upstream[id] && read != nullptr && !read->table->isVerified() &&
        !std::ranges::contains(guessed, read->table))
      guessed.push_back(read->table);
  }
  return guessed;
}

void Runner::verify(std::span<const StepId> steps) {
  const auto guessed = guessedTables(steps);
  for (const auto& table : guessed) caches_.tables.verify(table, workers_);
  if (guessed.empty()) return;
  bind();
  if (isProvisional(steps)) throw dataChanged();
}

void Runner::require(std::span<const StepId> steps) {
  verify(steps);
  refuseObstacles(pipeline_, steps);
}

Runner::Outcome Runner::attempt(Purpose purpose, const MakeTargets& makeTargets) {
  RowErrors errors(purpose == Purpose::Run ? RowErrors::Policy::Stop : RowErrors::Policy::Note);
  ResultCache* cache = purpose == Purpose::Look && !request_.countsMatches ? &caches_.results : nullptr;
  const auto plan = std::make_shared<const Plan>(
      makePlan(pipeline_, makeTargets(), errors, {workers_.count(), request_.countsMatches, cache}));
  running_ = plan;
  Diagnostics noted = errors.noted(runPasses(plan->passes, workers_));
  // Work with errors in it is done again, so that they are noted again.
  if (cache != nullptr && noted.empty())
    for (const auto& entry : plan->reusable) cache->add(entry());
  return {plan->figures(),
          purpose == Purpose::Run || request_.countsMatches ? plan->matches() : std::vector<JoinMatches>(),
          std::move(noted)};
}

Runner::Outcome Runner::run(std::span<const StepId> steps, Purpose purpose, const MakeTargets& makeTargets) {
  // While types are guessed, any error may be the guess's fault, so none is reported before a scan.
  for (bool mayRestart = isProvisional(steps);; mayRestart = false) {
    try {
      refuseObstacles(pipeline_, steps);
      return attempt(purpose, makeTargets);
    } catch (const Surprise&) {
      if (!mayRestart) throw dataChanged();
    } catch (const Failure& failure) {
      if (!mayRestart || failure.diagnostic.code == kCancelled) throw;
    } catch (const Obstructed&) {
      if (!mayRestart) throw;
    }
    verify(steps);
  }
}

}  // namespace tenon
