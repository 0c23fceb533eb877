#include "core/engine/join_advisor.hpp"

#include "core/engine/guarded.hpp"
#include "core/insight/expectation_checks.hpp"
#include "core/insight/join_counts.hpp"
#include "core/insight/join_warnings.hpp"
#include "core/insight/key_suggestions.hpp"
#include "core/insight/misses.hpp"
#include "core/insight/row_changes.hpp"

namespace tenon {

Result<JoinInsight> JoinAdvisor::explain(const Request& request, StepId join) const {
  return ask(request, caches_, [&](Runner& runner) { return explainJoin(runner, join); });
}

Result<std::vector<Miss>> JoinAdvisor::findMisses(const Request& request, StepId join) const {
  return ask(request, caches_, [&](Runner& runner) { return findJoinMisses(runner, join); });
}

Result<std::vector<ExpectationResult>> JoinAdvisor::checkExpectations(const Request& request,
                                                                      StepId join) const {
  return ask(request, caches_, [&](Runner& runner) { return checkAllExpectations(runner, join); });
}

Result<KeySuggestions> JoinAdvisor::suggestKeys(const Request& request, StepId join) const {
  return ask(request, caches_, [&](Runner& runner) { return suggestJoinKeys(runner, join); });
}

Result<Diagnostics> JoinAdvisor::review(const Request& request) const {
  return ask(request, caches_, reviewJoins);
}

Result<RowChanges> JoinAdvisor::compare(const Request& before, StepId stepBefore, const Request& after,
                                        StepId stepAfter) const {
  return ask(after, caches_, [&](Runner& runner) {
    Runner earlier(before, caches_);
    const auto [gained, lost] = compareRows(earlier, stepBefore, runner, stepAfter);
    const auto shown = [](const ChangedRows& rows) {
      return Preview{
          .schema = rows.schema, .rows = rows.first, .truncated = rows.count > rows.first.rowCount};
    };
    return RowChanges{gained.count, lost.count, shown(gained), shown(lost)};
  });
}

}  // namespace tenon
