#include "core/insight/step_counts.hpp"

#include <algorithm>

#include "core/insight/join_counts.hpp"

namespace tenon {
namespace {

std::string countKey(const Runner& runner, StepId id) {
  return "count " + runner.pipeline().steps[id].fingerprint;
}

void noteOnce(const Diagnostic& problem, RowCounts& counts) {
  if (!std::ranges::contains(counts.diagnostics, problem.range, &Diagnostic::range))
    counts.diagnostics.push_back(problem);
}

// Each branch is counted alone, so that bad data in one leaves the others their counts.
void countBranch(Runner& runner, StepId last, RowCounts& counts) {
  try {
    const Runner::Outcome outcome =
        runner.run({&last, 1}, Runner::Purpose::Look, [&] { return std::vector<Target>{{last}}; });
    for (const Diagnostic& problem : outcome.noted) noteOnce(problem, counts);
    for (StepId id = 0; id < counts.rows.size(); ++id) {
      if (!outcome.figures[id]) continue;
      counts.rows[id] = outcome.figures[id]->rows;
      if (outcome.noted.empty())
        runner.results().add(
            {countKey(runner, id), std::make_shared<std::uint64_t>(outcome.figures[id]->rows)});
    }
  } catch (const Failure& failure) {
    if (failure.diagnostic.code == kCancelled) throw;
    noteOnce(failure.diagnostic, counts);
  }
}

// A Join is counted from its keys, and a writer has its input's count. Marks the steps that would have to
// stream too many rows to be counted, and those that cannot be.
std::vector<bool> countJoins(Runner& runner, RowCounts& counts) {
  std::vector<bool> isTooLarge(counts.rows.size());
  for (const StepId id : std::vector(runner.pipeline().order)) {
    const BoundStep& step = runner.pipeline().steps[id];
    if (step.report.state != StepState::Ready) continue;
    isTooLarge[id] = std::ranges::any_of(step.inputs, [&](StepId input) {
      return isTooLarge[input] || counts.rows[input] > kMostStreamedRows;
    });
    if ((std::holds_alternative<WriteStep>(step.work) || std::holds_alternative<LogStep>(step.work)) &&
        step.inputs.size() == 1 && step.windows.entering.empty())
      counts.rows[id] = counts.rows[step.inputs[0]];
    if (isTooLarge[id] || !step.report.join || step.report.join->isWindowed || !step.checks.empty()) continue;
    try {
      const std::vector<StageInsight> stages = countStages(runner, id);
      // An ambiguous key is left to the run below, which words the error.
      if (std::ranges::none_of(stages, &StageInsight::hasAmbiguousKey)) counts.rows[id] = stages.back().rows;
    } catch (const Failure& failure) {
      if (failure.diagnostic.code == kCancelled) throw;
      noteOnce(blamed(failure.diagnostic, failure.diagnostic.step.empty() ? step.blame : failure.diagnostic),
               counts);
      isTooLarge[id] = true;
    }
  }
  return isTooLarge;
}

}  // namespace

RowCounts countSteps(Runner& runner) {
  const std::vector<StepId> order = runner.pipeline().order;
  runner.verify(order);
  RowCounts counts{.rows = std::vector<std::optional<std::uint64_t>>(order.size())};
  if (!runner.pipeline().obstacles({}).empty()) return counts;
  const std::vector<bool> isTooLarge = countJoins(runner, counts);
  for (auto id = order.rbegin(); id != order.rend(); ++id) {
    if (counts.rows[*id] || isTooLarge[*id] || runner.pipeline().steps[*id].report.state != StepState::Ready)
      continue;
    if (const auto known = runner.results().find<std::uint64_t>(countKey(runner, *id)))
      counts.rows[*id] = *known;
    else
      countBranch(runner, *id, counts);
  }
  return counts;
}

}  // namespace tenon
