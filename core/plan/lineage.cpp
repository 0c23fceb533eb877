#include "core/plan/lineage.hpp"

#include <algorithm>
#include <map>

namespace tenon {
namespace {

class Tracer {
 public:
  using Found = std::optional<JoinCrossing>;

  Tracer(const BoundPipeline& pipeline, const std::function<bool(const JoinCrossing&)>& isRepeated)
      : steps_(pipeline.steps), isRepeated_(isRepeated) {}

  Found throughProjection(StepId id, const Projection& projection) {
    if (const auto* field = std::get_if<std::size_t>(&projection.from)) return throughInput(id, *field);
    const auto* computation = std::get_if<Computation>(&projection.from);
    if (computation == nullptr) return std::nullopt;
    Found found;
    for (const std::vector<std::size_t>& term : computation->expression.fieldsByTerm()) {
      Found last;
      bool areAllRepeated = true;
      for (const std::size_t field : term) {
        last = throughInput(id, field);
        areAllRepeated &= last.has_value();
      }
      if (areAllRepeated && last) found = last;
    }
    if (found) found->isUnchanged = false;
    return found;
  }

 private:
  Found throughInput(StepId id, std::size_t field) {
    Found found;
    for (const StepId input : steps_[id].inputs)
      if (const auto position = findField(steps_[input].schema(), steps_[id].input[field].name))
        if (const Found here = ofOutput(input, *position)) found = here;
    return found;
  }

  Found ofOutput(StepId id, std::size_t field) {
    const auto [known, isNew] = known_.try_emplace({id, field});
    if (isNew) known->second = trace(id, field);
    return known->second;
  }

  Found trace(StepId id, std::size_t field) {
    const BoundStep& step = steps_[id];
    if (step.inputs.empty() || std::holds_alternative<CombineStep>(step.work)) return std::nullopt;
    if (const auto* project = std::get_if<ProjectStep>(&step.work))
      return throughProjection(id, project->projections[field]);
    const auto* join = std::get_if<JoinStep>(&step.work);
    if (join == nullptr) {
      const bool isPassedOn = field < step.input.size() && step.input[field] == step.schema()[field];
      return isPassedOn ? throughInput(id, field) : std::nullopt;
    }
    const std::size_t input = join->inputOf(join->outputs[field]);
    const JoinCrossing crossing{id, input, join->outputs[field] - join->firstColumn[input]};
    const Found earlier = ofOutput(step.inputs[input], crossing.field);
    return isRepeated_(crossing) && !earlier ? crossing : earlier;
  }

  const std::vector<BoundStep>& steps_;
  const std::function<bool(const JoinCrossing&)>& isRepeated_;
  std::map<std::pair<StepId, std::size_t>, Found> known_;
};

}  // namespace

std::optional<JoinCrossing> findRepetition(const BoundPipeline& pipeline, StepId combine,
                                           std::size_t aggregate,
                                           const std::function<bool(const JoinCrossing&)>& isRepeated) {
  const auto& step = std::get<CombineStep>(pipeline.steps[combine].work);
  const AggregateFunction function = step.aggregates[aggregate].function;
  if (function != AggregateFunction::Sum && function != AggregateFunction::Mean) return std::nullopt;
  return Tracer(pipeline, isRepeated).throughProjection(combine, step.inputs[step.keys.size() + aggregate]);
}

}  // namespace tenon
