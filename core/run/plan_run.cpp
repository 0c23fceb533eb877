#include "core/run/plan_run.hpp"

#include "core/exec/scheduler.hpp"

namespace tenon {
namespace {

// The same question must get the same plan, or two pages of one preview would be in different orders.
std::string spillingKey(const BoundPipeline& pipeline, std::span<const Target> targets,
                        const MemoryLimit& memory) {
  std::string key = "spilling " + std::to_string(memory.bytes);
  for (const Target& target : targets) {
    key += ' ' + std::to_string(target.step) + '/' + std::to_string(pipeline.steps.size()) + ' ' +
           pipeline.steps[target.step].fingerprint + (target.sink ? '+' : '-');
    for (const bool isNeeded : target.fields.value_or(FieldMask())) key += isNeeded ? '1' : '0';
  }
  return key;
}

}  // namespace

PlanRun runPlan(const BoundPipeline& pipeline, std::span<const Target> targets, RowErrors::Policy policy,
                const PlanOptions& options, const Workers& workers,
                const std::function<void(const std::shared_ptr<const Plan>&)>& onStart) {
  ResultCache* cache = options.cache;
  const std::string key = cache != nullptr ? spillingKey(pipeline, targets, options.memory) : "";
  const auto known = cache != nullptr ? cache->find<Holders>(key) : nullptr;
  for (Holders spilling = known ? *known : Holders();;) {
    try {
      RowErrors errors(policy);
      const auto plan = std::make_shared<const Plan>(makePlan(pipeline, targets, errors, options, spilling));
      if (onStart) onStart(plan);
      Diagnostics noted = errors.noted(runPasses(plan->passes, workers));
      if (cache != nullptr && !spilling.empty()) cache->add({key, std::make_shared<Holders>(spilling)});
      // Work with errors in it is done again, so that they are noted again.
      if (cache != nullptr && noted.empty())
        for (const auto& entry : plan->reusable) cache->add(entry());
      return {plan, std::move(noted)};
    } catch (const MustSpill& overflow) {
      spilling.insert(overflow.holder);
    }
  }
}

}  // namespace tenon
