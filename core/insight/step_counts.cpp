#include "core/insight/step_counts.hpp"

#include <algorithm>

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

}  // namespace

RowCounts countSteps(Runner& runner) {
  const std::vector<StepId> order = runner.pipeline().order;
  runner.verify(order);
  RowCounts counts{.rows = std::vector<std::optional<std::uint64_t>>(order.size())};
  if (!runner.pipeline().obstacles({}).empty()) return counts;
  for (auto id = order.rbegin(); id != order.rend(); ++id) {
    if (counts.rows[*id] || runner.pipeline().steps[*id].report.state != StepState::Ready) continue;
    if (const auto known = runner.results().find<std::uint64_t>(countKey(runner, *id)))
      counts.rows[*id] = *known;
    else
      countBranch(runner, *id, counts);
  }
  return counts;
}

}  // namespace tenon
