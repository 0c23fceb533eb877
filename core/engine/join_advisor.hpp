// What the Join editor and `tenon explain` ask of the engine. Like Engine's, each call blocks and may come
// from any thread. Key frequencies are cached, so asking again after a change of type or fields is quick.
#pragma once

#include "core/engine/engine.hpp"
#include "core/insight/expectation_result.hpp"
#include "core/insight/join_insight.hpp"

namespace tenon {

/// Rows that one version of a step has and another lacks, compared on the fields that both have.
struct RowChanges {
  std::uint64_t gainedCount = 0;
  std::uint64_t lostCount = 0;
  Preview gained;  ///< The first 1,000 of each, with all the fields of their own version.
  Preview lost;
};

class JoinAdvisor {
 public:
  explicit JoinAdvisor(Engine& engine) : caches_(*engine.caches_) {}

  /// These three need the Join to be Ready.
  Result<JoinInsight> explain(const Request& request, StepId join) const;
  /// For all stages, the greatest gain first within each. Only those that gain rows.
  Result<std::vector<Miss>> findMisses(const Request& request, StepId join) const;
  /// The saved ones, and for each pair of linked inputs and each direction, every kind that is not saved.
  Result<std::vector<ExpectationResult>> checkExpectations(const Request& request, StepId join) const;

  /// Needs only the Join's inputs to be Ready.
  Result<KeySuggestions> suggestKeys(const Request& request, StepId join) const;

  /// What a run would say of every Ready Join: broken expectations, and warnings (with fixes) of keys that
  /// nearly match, many-to-many keys, and sums of repeated values.
  Result<Diagnostics> review(const Request& request) const;

  /// Refuses results of more than five million rows.
  Result<RowChanges> compare(const Request& before, StepId stepBefore, const Request& after,
                             StepId stepAfter) const;

 private:
  Caches& caches_;
};

}  // namespace tenon
