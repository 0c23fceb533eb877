#include "core/run/runner.hpp"

#include <algorithm>

#include "core/run/code_fingerprints.hpp"
#include "core/run/plan_run.hpp"
#include "core/run/result_types.hpp"

namespace tenon {

namespace {

Failure dataChanged() {
  return Failure({.code = "file-changed",
                  .message = "A data file changed while it was being read.",
                  .remedy = "Run again once nothing is writing to it."});
}

void refuseObstacles(const BoundPipeline& pipeline, std::span<const StepId> steps) {
  Diagnostics obstacles = pipeline.obstacles(steps);
  const std::vector<bool> upstream = pipeline.upstreamOf(steps);
  for (const Diagnostic& warning : pipeline.diagnostics) {
    if (warning.code != kUntrusted) continue;
    const auto step = std::ranges::find(pipeline.steps, warning.step,
                                        [](const BoundStep& each) { return each.blame.step; });
    if (upstream[static_cast<StepId>(step - pipeline.steps.begin())])
      obstacles.emplace_back(warning).severity = Severity::Error;
  }
  if (!obstacles.empty()) throw Obstructed(std::move(obstacles));
}

// Each thread has buffers of its own, so a low limit on many cores does not get one for each.
std::size_t threadCount(int asked, const MemoryLimit& memory) {
  constexpr std::uint64_t kLimitBytesPerThread = 32U << 20U;
  if (asked > 0) return static_cast<std::size_t>(asked);
  return std::min<std::uint64_t>(coreCount(),
                                 std::max<std::uint64_t>(2, memory.bytes / kLimitBytesPerThread));
}

std::string pythonSetting(const Request& request) {
  return request.python.program.string() + '\0' + baseFolder(request).string() + '\0';
}

std::unique_ptr<PythonHost> hostFor(const Request& request, ResultCache& cache) {
  const auto trusts = [&request](const CodePiece& code) {
    const auto isSame = [&](const CodePiece& shown) {
      return shown.kind == code.kind && shown.text == code.text;
    };
    return request.trusted && (code.kind != CodePiece::Kind::File || !request.trustedCode ||
                               std::ranges::any_of(*request.trustedCode, isSame));
  };
  const auto memory = [&](const std::string& question, const std::function<python::Json()>& find) {
    const std::string key = pythonSetting(request) + question;
    if (const auto known = cache.find<python::Json>(key)) return *known;
    const auto found = std::make_shared<python::Json>(find());
    cache.add({key, found, key.size() + python::textOf(*found).size()});
    return *found;
  };
  return std::make_unique<PythonHost>(
      std::make_shared<python::WorkerPool>(request.python, request.stop, baseFolder(request)), trusts,
      memory);
}

}  // namespace

Runner::Runner(const Request& request, Caches& caches, Purpose purpose, std::optional<StepId> onlyFor)
    : request_(request),
      caches_(caches),
      purpose_(purpose),
      onlyFor_(onlyFor),
      memory_(request.memory.resolved()),
      workers_(threadCount(request.threads, memory_), request.stop,
               [this](double share) { reportProgress(share); }),
      python_(hostFor(request, codeResults())) {
  caches_.results.fitWithin(memory_.bytes);
  ownResults_.fitWithin(memory_.bytes);
  bind();
}

Runner::~Runner() = default;

void Runner::reportProgress(double share) {
  constexpr std::chrono::milliseconds kBetweenFigures{50};
  if (request_.onProgress) request_.onProgress(share);
  if (!request_.onFigures || running_.expired() || std::chrono::steady_clock::now() < nextFigures_) return;
  nextFigures_ = std::chrono::steady_clock::now() + kBetweenFigures;
  request_.onFigures(running_.lock()->figures());
}

void Runner::bind() {
  python_->forgetTypes();
  while (!bindOnce()) {
  }
}

bool Runner::bindOnce() {
  const auto openTable = [this](const TableRequest& table) {
    workers_.checkStop();
    return caches_.tables.open(table, request_.chunkBytes, workers_);
  };
  pipeline_ = bindPipeline(*request_.document, {baseFolder(request_), openTable, python_.get()});
  const std::vector<PythonHost::Use> uses = python_->takeUses();
  addCodeToFingerprints(pipeline_, uses, pythonSetting(request_));
  const auto stepOf = [&](const PythonHost::Use& use) {
    return document().find(use.function->code().step).value();
  };
  withCode_.clear();
  for (const PythonHost::Use& use : uses) withCode_.insert(stepOf(use));
  if (purpose_ == Purpose::Run && scanSources(std::vector(withCode_.begin(), withCode_.end()))) {
    // Each scan settles a source, unless its file changes.
    if (++scanCount_ > document().steps.size()) throw dataChanged();
    python_->forgetTypes();
    return false;
  }
  guessed_.clear();
  for (const PythonHost::Use& use : uses)
    if (use.type && *use.type && (*use.type)->basis == python::ResultType::Basis::Guess)
      guessed_.insert(stepOf(use));

  const std::vector<bool> needed = onlyFor_ && *onlyFor_ < pipeline_.steps.size()
                                       ? pipeline_.upstreamOf({&*onlyFor_, 1})
                                       : std::vector(pipeline_.steps.size(), true);
  bool isDone = true;
  for (const PythonHost::Use& use : uses) {
    const StepId id = stepOf(use);
    if (use.type || !needed[id] || pipeline_.steps[id].report.state != StepState::Waiting) continue;
    isDone = false;
    Diagnostic fault = dataChanged().diagnostic;
    try {
      python_->settle(*use.function, findResultType(*use.function, pipeline_, id, scanned_.contains(id),
                                                    workers_, memory_, codeResults()));
      continue;
    } catch (const Surprise&) {  // NOLINT(bugprone-empty-catch): `fault` stands for it.
    } catch (const Failure& failure) {
      if (failure.diagnostic.code == kCancelled) throw;
      fault = failure.diagnostic;
    }
    if (stopGuessing(pipeline_.steps[id].inputs)) {
      python_->forgetTypes();
      break;
    }
    python_->settle(*use.function, std::unexpected(std::move(fault)));
  }
  return isDone;
}

std::vector<StepId> Runner::guessedFunctions(std::span<const StepId> steps) const {
  const std::vector<bool> upstream = pipeline_.upstreamOf(steps);
  std::vector<StepId> guessed;
  std::ranges::copy_if(guessed_, std::back_inserter(guessed), [&](StepId id) { return upstream[id]; });
  return guessed;
}

bool Runner::isProvisional(std::span<const StepId> steps) const {
  return !guessedTables(steps).empty() || !guessedFunctions(steps).empty();
}

bool Runner::scanSources(std::span<const StepId> steps) {
  const auto guessed = guessedTables(steps);
  for (const auto& table : guessed) caches_.tables.verify(table, workers_);
  return !guessed.empty();
}

void Runner::verifySources(std::span<const StepId> steps) {
  if (scanSources(steps)) bind();
}

bool Runner::stopGuessing(std::span<const StepId> steps) {
  const bool wasGuessing = isProvisional(steps);
  scanSources(steps);
  const std::vector<bool> upstream = pipeline_.upstreamOf(steps);
  for (StepId id = 0; id < upstream.size(); ++id)
    if (upstream[id]) scanned_.insert(id);
  return wasGuessing;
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
  if (!stopGuessing(steps)) return;
  bind();
  if (isProvisional(steps)) throw dataChanged();
}

void Runner::require(std::span<const StepId> steps) {
  verify(steps);
  refuseObstacles(pipeline_, steps);
}

Runner::Outcome Runner::attempt(Purpose purpose, const MakeTargets& makeTargets) {
  ResultCache* cache = purpose == Purpose::Look && !request_.countsMatches ? &caches_.results : nullptr;
  auto [plan, noted] = runPlan(
      pipeline_, makeTargets(), purpose == Purpose::Run ? RowErrors::Policy::Stop : RowErrors::Policy::Note,
      {workers_.count(), request_.countsMatches, cache, withCode_, memory_}, workers_,
      [this](const std::shared_ptr<const Plan>& started) { running_ = started; });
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
