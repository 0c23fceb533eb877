#include "core/plan/rereads.hpp"

#include <ranges>

namespace tenon {
namespace {

// How often a step that is streamed `count` times streams one of its inputs.
int readsOfInput(const BoundStep& step, StepId id, std::size_t slot, int count, const BuildSides& sides) {
  if (std::holds_alternative<CombineStep>(step.work)) return 1;
  if (std::holds_alternative<SessionStep>(step.work)) return slot == 0 ? count + 1 : 1;
  const auto* join = std::get_if<JoinStep>(&step.work);
  if (join == nullptr) return count;
  std::size_t streamed = 0;
  for (std::size_t s = 0; s < join->stages.size(); ++s)
    if (sides.streamsAdded(id, s)) streamed = join->stages[s].input;
  return slot == streamed ? count : 1;
}

}  // namespace

std::set<StepId> findRereads(const BoundPipeline& pipeline, const std::set<StepId>& calling,
                             const std::set<StepId>& roots, const BuildSides& sides) {
  std::set<StepId> reread;
  if (calling.empty()) return reread;
  std::vector<int> counts(pipeline.steps.size());
  for (const StepId root : roots) counts[root] = 1;
  for (const StepId id : pipeline.order | std::views::reverse) {
    if (counts[id] == 0) continue;
    if (counts[id] > 1 && calling.contains(id)) reread.insert(id);
    const int count = calling.contains(id) ? 1 : std::min(counts[id], 2);
    const BoundStep& step = pipeline.steps[id];
    for (std::size_t slot = 0; slot < step.inputs.size(); ++slot)
      counts[step.inputs[slot]] += readsOfInput(step, id, slot, count, sides);
  }
  return reread;
}

}  // namespace tenon
