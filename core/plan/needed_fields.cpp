#include "core/plan/needed_fields.hpp"

namespace tenon {
namespace {

// Adds what a step that `reads` these fields takes from one of its inputs.
void markInput(const BoundStep& step, const FieldMask& reads, std::size_t slot, const Schema& schema,
               FieldMask& needed) {
  if (const auto* sessions = std::get_if<SessionStep>(&step.work)) {
    for (const KeyColumn& key : sessions->keys[slot]) needed[key.column] = true;
    needed[schema.size() - 2] = needed[schema.size() - 1] = true;
    if (slot > 0) return;
  }
  const auto* join = std::get_if<JoinStep>(&step.work);
  for (std::size_t c = 0; c < schema.size(); ++c) {
    std::size_t position = c;
    if (join != nullptr)
      position += join->firstColumn[slot];
    else if (step.input[c].name != schema[c].name)
      position = findField(step.input, schema[c].name).value();
    if (reads[position]) needed[c] = true;
  }
}

}  // namespace

FieldMask neededAfter(const JoinStep& join, std::size_t stageCount, const FieldMask& output) {
  FieldMask needed(join.wide.size());
  for (std::size_t c = 0; c < output.size(); ++c)
    if (output[c]) needed[join.outputs[c]] = true;
  for (const JoinStep::Stage& stage : std::span(join.stages).subspan(stageCount)) {
    for (const KeyColumn& key : stage.joinedKeys) needed[key.column] = true;
    for (const KeyColumn& key : stage.addedKeys) needed[key.column] = true;
  }
  return needed;
}

FieldMask neededInput(const BoundStep& step, const FieldMask& output) {
  if (const auto* join = std::get_if<JoinStep>(&step.work)) return neededAfter(*join, 0, output);
  FieldMask needed(step.input.size());
  if (const auto* project = std::get_if<ProjectStep>(&step.work))
    markReadFields(withoutUnneeded(project->projections, output), needed);
  else if (const auto* combine = std::get_if<CombineStep>(&step.work))
    markReadFields(combine->inputs, needed);
  else if (!step.inputs.empty())
    needed = output;
  needed.resize(step.input.size());
  if (const auto* custom = std::get_if<OperatorStep>(&step.work))
    for (const std::size_t field : custom->reads) needed[field] = true;
  if (const auto* filter = std::get_if<FilterStep>(&step.work))
    for (const std::size_t field : filter->condition.expression.fields()) needed[field] = true;
  return needed;
}

std::vector<FieldMask> neededFields(const BoundPipeline& pipeline, std::span<const StepId> targets,
                                    std::span<const FieldMask> targetFields) {
  const std::vector<bool> runs = pipeline.upstreamOf(targets);
  std::vector<FieldMask> needed(pipeline.steps.size());
  for (StepId id = 0; id < needed.size(); ++id)
    if (runs[id]) needed[id].resize(pipeline.steps[id].schema().size());
  for (std::size_t t = 0; t < targets.size(); ++t)
    for (std::size_t c = 0; c < targetFields[t].size(); ++c)
      if (targetFields[t][c]) needed[targets[t]][c] = true;

  for (auto id = pipeline.order.rbegin(); id != pipeline.order.rend(); ++id) {
    if (!runs[*id]) continue;
    const BoundStep& step = pipeline.steps[*id];
    const FieldMask reads = neededInput(step, needed[*id]);
    for (std::size_t slot = 0; slot < step.inputs.size(); ++slot)
      markInput(step, reads, slot, pipeline.steps[step.inputs[slot]].schema(), needed[step.inputs[slot]]);
  }
  return needed;
}

}  // namespace tenon
