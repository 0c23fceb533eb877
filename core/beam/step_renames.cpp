#include "core/beam/step_renames.hpp"

#include "core/base/wording.hpp"
#include "core/transforms/spec.hpp"

namespace tenon::beam {
namespace {

// The fields whose names a step's rows or checks depend on.
Schema fixedNames(const BoundPipeline& pipeline, const BoundStep& step) {
  const auto showsElements = [&](const BoundStep& reader) {
    return std::ranges::contains(reader.inputs, step.report.outputs.back().id) &&
           !std::holds_alternative<UnpackStep>(reader.work);
  };
  const auto givesErrors = [&](StepId input) { return pipeline.steps[input].owner != input; };
  Schema fixed;
  if (!step.checks.empty() || std::holds_alternative<AssertStep>(step.work) ||
      (std::holds_alternative<UnpackStep>(step.work) && !std::ranges::all_of(step.inputs, givesErrors)))
    fixed = step.schema();
  if (std::holds_alternative<WindowInfoStep>(step.work))
    fixed.append_range(std::span(step.schema()).subspan(step.input.size()));
  if (step.errorHandling && std::ranges::any_of(pipeline.steps, showsElements))
    fixed.append_range(step.input);
  return fixed;
}

// The fields whose names a step may use in ways that Tenon cannot see: all, for one that it does not run,
// unless that writes a file and can put the names back.
std::vector<std::string> unseenNames(const Step& step, const BoundStep& bound,
                                     const BoundPipeline& pipeline) {
  std::vector<std::string> names;
  const TransformSpec* spec = findSpec(step.type);
  if (spec != nullptr && spec->category == Category::Write) return names;
  for (const StepId input : bound.inputs)
    names.append_range(fieldNames(pipeline.steps[input].report.schema.value_or(Schema())));
  return names;
}

void renameInList(yaml::Node& names, const FieldRenames& renames) {
  for (yaml::Node& item : names.items) renameInList(item, renames);
  if (names.isScalar() && renames.contains(names.text)) names = yaml::Node::ofText(renames.at(names.text));
}

}  // namespace

std::vector<Difference> renameInOtherSteps(const Document& document, const BoundPipeline& pipeline,
                                           const FieldRenames& renames, std::vector<Rewrite>& rewrites) {
  std::vector<Difference> refusals;
  for (StepId id = 0; id < document.steps.size(); ++id) {
    const Step& step = document.steps[id];
    const BoundStep& bound = pipeline.steps[id];
    if (bound.report.state == StepState::Broken) continue;  // Its own error is all there is to say yet.
    const bool runsHere = bound.report.state == StepState::Ready;
    const auto* partition = std::get_if<PartitionStep>(&bound.work);
    const auto* stamping = std::get_if<TimestampStep>(&bound.work);
    std::vector<std::string> names =
        runsHere ? fieldNames(fixedNames(pipeline, bound)) : unseenNames(step, bound, pipeline);
    if (partition != nullptr || stamping != nullptr) {
      const Expression& expression =
          (partition != nullptr ? partition->written : stamping->written).expression;
      if (!expression.isNative())
        for (const std::size_t field : expression.fields()) names.push_back(bound.input[field].name);
    }
    std::erase_if(names, [&](const std::string& name) { return !renames.contains(name); });
    if (!names.empty()) {
      refusals.push_back({{.code = "beam-refused",
                           .range = step.typeRange,
                           .message = "Beam's fields cannot be named " + listNames(names) + ", and this " +
                                      step.type + " may depend on that name.",
                           .remedy = "Rename the field where it is read, under the reader's 'columns'.",
                           .step = step.name},
                          true});
    } else if (partition != nullptr || stamping != nullptr ||
               std::holds_alternative<ExplodeStep>(bound.work)) {
      yaml::Node config = *step.config;
      if (partition != nullptr || stamping != nullptr)
        renameInExpression(*config.find(partition != nullptr ? "by" : "timestamp"), bound.input, renames);
      else
        renameInList(*config.find("fields"), renames);
      if (!yaml::sameValue(config, *step.config))
        rewrites.push_back({.step = id, .config = std::move(config)});
    }
  }
  return refusals;
}

}  // namespace tenon::beam
