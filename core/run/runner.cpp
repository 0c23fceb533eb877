#include "core/run/runner.hpp"

#include <algorithm>

#include "core/exec/scheduler.hpp"

namespace tenon {

Runner::Runner(const Request& request, TableCache& tables)
    : request_(request),
      tables_(tables),
      workers_(static_cast<std::size_t>(request.threads), request.stop, request.onProgress) {
  bind();
}

void Runner::bind() {
  const auto openTable = [this](const TableRequest& table) {
    workers_.checkStop();
    return tables_.open(table, request_.chunkBytes, workers_);
  };
  pipeline_ = bindPipeline(*request_.document, {baseFolder(request_), openTable});
}

std::vector<std::shared_ptr<const TextTable>> Runner::guessedTables(std::span<const StepId> steps) const {
  const std::vector<bool> upstream = pipeline_.upstreamOf(steps);
  std::vector<std::shared_ptr<const TextTable>> guessed;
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
  for (const auto& table : guessed) tables_.verify(table, workers_);
  if (!guessed.empty()) bind();
}

Runner::Outcome Runner::run(std::span<const StepId> steps, RowErrors::Policy policy,
                            const std::function<std::vector<Target>()>& makeTargets) {
  // While types are guessed, any error may be the guess's fault, so none is reported before a scan.
  for (bool mayRestart = isProvisional(steps);; mayRestart = false) {
    try {
      if (Diagnostics obstacles = pipeline_.obstacles(steps); !obstacles.empty())
        throw Obstructed(std::move(obstacles));
      RowErrors errors(policy);
      const Plan plan =
          makePlan(pipeline_, makeTargets(), errors, {workers_.count(), request_.countsMatches});
      runPasses(plan.passes, workers_);
      return {plan.rowCounts(), plan.matches(), errors.noted()};
    } catch (const Surprise&) {
      if (!mayRestart)
        throw Failure({.code = "file-changed",
                       .message = "A data file changed while it was being read.",
                       .remedy = "Run again once nothing is writing to it."});
    } catch (const Failure& failure) {
      if (!mayRestart || failure.diagnostic.code == kCancelled) throw;
    } catch (const Obstructed&) {
      if (!mayRestart) throw;
    }
    verify(steps);
  }
}

}  // namespace tenon
