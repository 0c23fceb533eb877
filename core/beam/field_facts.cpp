#include "core/beam/field_facts.hpp"

#include "core/expr/plain_python.hpp"
#include "core/table/beam_objects.hpp"
#include "core/transforms/join_order.hpp"

namespace tenon::beam {
namespace {

FieldFacts ofProjection(const Projection& projection, const Facts& input, bool isDeclared) {
  const auto* field = std::get_if<std::size_t>(&projection.from);
  return {mayBeNull(projection, input), field == nullptr || isDeclared || input[*field].isTyped};
}

Facts ofCombine(const CombineStep& combine, const Facts& input) {
  Facts facts;
  for (std::size_t k = 0; k < combine.keys.size(); ++k)
    facts.push_back(ofProjection(combine.inputs[k], input, false));
  for (const Aggregate& aggregate : combine.aggregates) {
    using enum AggregateFunction;
    const bool picks = aggregate.function == Min || aggregate.function == Max;
    const bool isNullable = (picks || aggregate.function == Mean) &&
                            hasValuesToSkip(aggregate, combine.inputs[facts.size()], input);
    const bool keepsType = ofProjection(combine.inputs[facts.size()], input, false).isTyped;
    facts.push_back({isNullable, keepsType && !(picks && isNullable) && !makesList(aggregate.function)});
  }
  return facts;
}

}  // namespace

bool mayBeNull(const Projection& projection, const Facts& input) {
  if (projection.forbidsNull) return false;
  if (const auto* field = std::get_if<std::size_t>(&projection.from)) return input[*field].mayBeNull;
  const auto* computed = std::get_if<Computation>(&projection.from);
  return computed != nullptr && computed->expression.mayBeNull();
}

bool hasValuesToSkip(const Aggregate& aggregate, const Projection& value, const Facts& input) {
  const bool picks =
      aggregate.function == AggregateFunction::Min || aggregate.function == AggregateFunction::Max;
  return mayBeNull(value, input) || (picks && aggregate.input == Type::Double);
}

bool hasBeamType(const Field& field) {
  if (field.type != Type::Nested) return !isBeamObject(field);
  return !field.detail.parts.empty() && std::ranges::all_of(field.detail.parts, [](const Field& part) {
    return isPythonName(part.name) && part.name != "self" && part.type != Type::Null && hasBeamType(part);
  });
}

PipelineFacts::PipelineFacts(const Document& document, const BoundPipeline& pipeline)
    : document_(document), pipeline_(pipeline), outputs_(pipeline.steps.size()) {
  for (const StepId id : pipeline.order)
    if (pipeline.steps[id].report.state == StepState::Ready) outputs_[id] = deduce(id);
}

// Beam has several types for a 64-bit number, and where it stacks two of them it forgets the field's type.
Facts PipelineFacts::ofInput(StepId step) const {
  const BoundStep& bound = pipeline_.steps[step];
  if (bound.inputs.size() == 1) return outputs_[bound.inputs[0]];
  Facts stacked;
  for (const Field& field : bound.input) {
    FieldFacts& facts = stacked.emplace_back(false, field.type == Type::Text || field.type == Type::Bool);
    for (const StepId input : bound.inputs) {
      const auto position = findField(pipeline_.steps[input].schema(), field.name);
      facts.mayBeNull |= !position || outputs_[input][*position].mayBeNull;
      facts.isTyped &= !position || outputs_[input][*position].isTyped;
    }
  }
  return stacked;
}

Facts PipelineFacts::ofJoin(const BoundStep& step, const JoinStep& join) const {
  std::vector<bool> isPadded(step.inputs.size());
  std::vector<std::size_t> joined{0};
  for (const JoinStep::Stage& stage : join.stages) {
    for (const std::size_t input : joined) isPadded[input] = isPadded[input] || keepsAdded(stage.kind);
    isPadded[stage.input] = keepsJoined(stage.kind);
    joined.push_back(stage.input);
  }
  Facts facts;
  for (const std::size_t column : join.outputs) {
    const std::size_t input = join.inputOf(column);
    facts.push_back(outputs_[step.inputs[input]][column - join.firstColumn[input]]);
    facts.back().mayBeNull |= isPadded[input];
  }
  return facts;
}

Facts PipelineFacts::deduce(StepId id) const {
  const BoundStep& step = pipeline_.steps[id];
  const Schema& schema = step.schema();
  if (const auto* join = std::get_if<JoinStep>(&step.work)) return ofJoin(step, *join);
  if (step.standsIn) return Facts(schema.size(), {.mayBeNull = true, .isTyped = false});
  Facts facts;
  if (const auto* create = std::get_if<CreateStep>(&step.work)) {
    for (const Column& column : create->rows->columns)
      facts.push_back(
          {std::ranges::contains(column.values()->states, CellState::Null), !isJson(column.type())});
  } else if (step.inputs.empty()) {
    for (const Field& field : schema)
      facts.push_back({document_.steps[id].type != "ReadFromText", hasBeamType(field)});
  } else if (const auto* combine = std::get_if<CombineStep>(&step.work)) {
    facts = ofCombine(*combine, ofInput(id));
  } else if (const auto* project = std::get_if<ProjectStep>(&step.work)) {
    const Facts input = ofInput(id);
    for (std::size_t c = 0; c < schema.size(); ++c) {
      const bool isDeclared =
          yaml::findPath(*document_.steps[id].config, {"fields", schema[c].name, "output_type"}) != nullptr;
      facts.push_back(ofProjection(project->projections[c], input, isDeclared));
      facts.back().isTyped &= hasBeamType(schema[c]);
    }
  } else if (step.owner != id && step.input.empty()) {
    const bool isTyped =
        hasBeamType(schema[0]) && std::ranges::all_of(ofInput(step.owner), &FieldFacts::isTyped);
    facts = {{false, isTyped}, {false}, {false}};
  } else if (const auto* unpack = std::get_if<UnpackStep>(&step.work)) {
    facts.resize(schema.size(), {true, ofInput(id)[unpack->field].isTyped});
  } else {
    facts = ofInput(id);
    facts.resize(schema.size());
    if (const auto* explode = std::get_if<ExplodeStep>(&step.work))
      for (const ExplodedList& list : explode->lists) facts[list.field] = {true, false};
    if (const auto* filter = std::get_if<FilterStep>(&step.work))
      for (const std::size_t field : filter->condition.expression.requiredFields())
        facts[field].mayBeNull = false;
  }
  return facts;
}

}  // namespace tenon::beam
