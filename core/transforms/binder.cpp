#include "core/transforms/binder.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/base/wording.hpp"
#include "core/transforms/beam_only.hpp"
#include "core/transforms/binding.hpp"
#include "core/transforms/data_paths.hpp"
#include "core/transforms/error_handling.hpp"
#include "core/transforms/fingerprint.hpp"
#include "core/transforms/objects_as_text.hpp"
#include "core/transforms/options.hpp"
#include "core/transforms/own_providers.hpp"
#include "core/transforms/validation.hpp"
#include "core/transforms/windowing.hpp"

namespace tenon {
namespace {

// Each step that a batch passes through is a few frames on a worker's stack.
constexpr std::size_t kLongestPath = 1000;

void checkArity(Binding& binding, const TransformSpec& spec) {
  const Step& step = binding.step();
  const std::size_t count = step.inputs.size();
  if (spec.arity == Arity::None) {
    if (count > 0)
      binding.error("unexpected-input", step.inputs[0].range,
                    step.type + " makes rows of its own, so it takes no input.",
                    "Remove the input, or start a new branch with this step.");
  } else if (spec.arity == Arity::Named) {
    if (count < 2 || step.inputForm != InputForm::Map)
      binding.error("missing-input", step.typeRange,
                    step.type + " needs two or more inputs, each under an alias.",
                    "Connect them, as in 'input: {a: Orders, b: Customers}'.");
  } else if (count == 0) {
    binding.error("missing-input", step.typeRange, step.type + " has no input.",
                  "Connect a step to it, or name one under 'input'.");
  } else if (spec.arity == Arity::One && step.inputForm == InputForm::Map && count > 1) {
    binding.error("unexpected-input", step.inputs[1].range, step.type + " reads one table.",
                  "Name one input, or a list of them to read one after the other.");
  }
}

// Fields are matched by name. Those whose types differ meet as text.
Schema stackedSchema(std::span<const Schema* const> inputs) {
  Schema stacked = *inputs[0];
  for (const Schema* input : inputs.subspan(1)) {
    for (const Field& field : *input) {
      if (const auto known = findField(stacked, field.name))
        stacked[*known] = commonField(stacked[*known], field);
      else
        stacked.push_back(field);
    }
  }
  return stacked;
}

class Binder {
 public:
  Binder(const Document& document, const BindContext& context)
      : document_(document),
        context_(context),
        pipeline_{std::vector<BoundStep>(document.steps.size()), {}, document.diagnostics},
        depths_(document.steps.size()) {
    for (const Diagnostic& diagnostic : document.diagnostics)
      if (diagnostic.severity == Severity::Error) miswired_.insert(diagnostic.step);
    StepId id = 0;
    for (std::vector<TaggedOutput>& outputs : taggedOutputs(document)) {
      pipeline_.steps.resize(pipeline_.steps.size() + outputs.size());
      pipeline_.steps[id].owner = id;
      pipeline_.steps[id++].report.outputs = std::move(outputs);
    }
  }

  BoundPipeline bindAll() {
    for (const StepId id : document_.order) {
      bindStep(id);
      pipeline_.order.push_back(id);
      bindOutputs(id);
    }
    pipeline_.diagnostics.append_range(findUnreadErrors(pipeline_));
    pipeline_.diagnostics.append_range(strayExpectations(document_));
    refuseClashingPaths(pipeline_);
    std::ranges::stable_sort(pipeline_.diagnostics, {}, [](const Diagnostic& d) { return d.range.begin; });
    return std::move(pipeline_);
  }

 private:
  void bindStep(StepId id) {
    const Step& step = document_.steps[id];
    BoundStep& bound = pipeline_.steps[id];
    bound.blame = {.range = step.typeRange, .step = step.name};
    Binding binding(document_, step, context_, bound);
    const TransformSpec* spec = findSpec(step.type);
    std::vector<const Schema*> inputs = connectInputs(id, binding, spec != nullptr);
    bound.keepsBeamObjects = keepsBeamObjects(step);
    // A Combine's values are computed a row at a time, so it is its results that are text.
    const bool isLoneCombine = step.type == "Combine" && inputs.size() == 1;
    std::list<Schema> asText;
    for (const Schema*& input : inputs)
      if (!bound.keepsBeamObjects && !isLoneCombine) input = &asText.emplace_back(objectsAsText(*input));

    if (spec == nullptr) {
      bindUnknownType(binding);
    } else if (provisionOf(document_, step.type) == Provision::Foreign) {
      binding.runsOnBeamOnly(step.typeRange, "the code that this file provides for " + quote(step.type));
    } else if (checkOptions(binding, *spec)) {
      if (!miswired_.contains(step.name)) checkArity(binding, *spec);
      if (inputs.size() == step.inputs.size() && (!inputs.empty() || spec->arity == Arity::None)) {
        if (!inputs.empty() && spec->arity != Arity::Named) bound.input = stackedSchema(inputs);
        binding.setInputs(inputs);
      }
      bindWindows(binding, pipeline_);
      bindErrorHandling(binding);
      spec->bind(binding);
      if (isLoneCombine) bound.report.schema = bound.report.schema.transform(objectsAsText);
      bindOutputSchema(binding);
      if (spec->arity == Arity::Named) bindExpectations(id, binding);
    }

    StepReport& report = bound.report;
    if (report.state == StepState::BeamOnly) finishBeamOnly(binding);
    if (hasErrors(binding.diagnostics()) || miswired_.contains(step.name))
      report.state = StepState::Broken;
    else if (report.state == StepState::Ready && !report.schema)
      report.state = StepState::Waiting;
    if (report.state == StepState::Ready)
      bound.fingerprint = fingerprintOf(step, bound, pipeline_);
    else
      report.schema.reset();
    pipeline_.diagnostics.append_range(binding.diagnostics());
  }

  void bindExpectations(StepId id, Binding& binding) {
    BoundStep& bound = pipeline_.steps[id];
    Diagnostics problems;
    bound.expectations = readExpectations(document_, id, problems);
    if (!bound.expectations.empty() && !bound.windows.current.isGlobal())
      binding.error("bad-expectation", bound.expectations[0].range,
                    "Tenon cannot check expectations on a Join in windows.", "Remove them.");
    for (const Diagnostic& problem : problems) binding.add(problem);
  }

  void bindOutputs(StepId id) {
    BoundStep& owner = pipeline_.steps[id];
    for (std::size_t position = 0; position < owner.report.outputs.size(); ++position) {
      TaggedOutput& output = owner.report.outputs[position];
      BoundStep& bound = pipeline_.steps[output.id];
      const StepState state = owner.standsIn ? StepState::BeamOnly : owner.report.state;
      if (state == StepState::Ready) output.schema = output.holdsErrors ? errorSchema(owner) : owner.schema();
      bound = {.report = {.state = state, .schema = output.schema, .waitingFor = owner.report.waitingFor},
               .inputs = {id},
               .input = output.holdsErrors ? Schema() : owner.input,
               .work = TaggedStep{position},
               .fingerprint = owner.fingerprint + '.' + output.tag,
               .blame = owner.blame,
               .owner = id,
               .windows = {.current = owner.windows.current}};

      pipeline_.order.push_back(output.id);
    }
  }

  void refuseOutput(Binding& binding, const Input& input) const {
    const Step& from = document_.steps[input.step.value()];
    std::vector<std::string> names;
    if (hasMainOutput(from)) names.push_back(from.name);
    for (const TaggedOutput& output : pipeline_.steps[input.step.value()].report.outputs)
      names.push_back(from.name + '.' + output.tag);
    binding.error("unknown-input", input.range,
                  quote(from.name) + (names.empty()       ? " gives no rows."
                                      : input.tag.empty() ? " has several outputs."
                                                          : " has no output " + quote(input.tag) + "."),
                  names.empty()
                      ? "Read from the step before it instead."
                      : "Use " + std::string(names.size() > 1 ? "one of " : "") + listNames(names) + ".");
  }

  // Returns the schemas of those inputs that have one.
  std::vector<const Schema*> connectInputs(StepId id, Binding& binding, bool runsHere) {
    std::vector<const Schema*> schemas;
    BoundStep& bound = pipeline_.steps[id];
    for (const Input& input : binding.step().inputs) {
      if (!input.step) continue;
      const std::optional<StepId> source = pipeline_.sourceOf(input);
      bound.inputs.push_back(source.value_or(*input.step));
      const BoundStep& from = pipeline_.steps[bound.inputs.back()];

      depths_[id] = std::max(depths_[id], depths_[*input.step] + 1);
      if (from.report.state != StepState::Ready) {
        bound.report.waitingFor =
            from.report.state == StepState::Waiting ? from.report.waitingFor : from.blame.step;
      } else if (!source && from.standsIn) {
        binding.runsOnBeamOnly(input.range,
                               "the output " + quote(input.tag) + " of " + quote(from.blame.step));
      } else if (!source) {
        refuseOutput(binding, input);
      } else if (runsHere && std::holds_alternative<WriteStep>(from.work)) {
        binding.error("unexpected-input", input.range,
                      quote(from.blame.step) + " writes a file and gives no rows.",
                      "Read from the step before it instead.");
      } else {
        schemas.push_back(&from.schema());
      }
    }
    if (depths_[id] == kLongestPath)
      binding.error("too-many-steps", binding.step().typeRange,
                    "More than " + countOf(kLongestPath, "step") + " lead here, one after the other.",
                    "Merge some of them, or split the pipeline in two.");
    return schemas;
  }

  const Document& document_;
  const BindContext& context_;
  BoundPipeline pipeline_;
  std::vector<std::size_t> depths_;
  std::unordered_set<std::string> miswired_;
};

}  // namespace

std::vector<StepReport> BoundPipeline::reports() const {
  std::vector<StepReport> all;
  all.reserve(steps.size());
  for (StepId id = 0; id < steps.size() && steps[id].owner == id; ++id) all.push_back(steps[id].report);
  return all;
}

std::optional<StepId> BoundPipeline::sourceOf(const Input& input) const {
  if (!input.step) return std::nullopt;
  const BoundStep& from = steps[*input.step];
  const std::vector<TaggedOutput>& outputs = from.report.outputs;
  const auto tagged = std::ranges::find(outputs, input.tag, &TaggedOutput::tag);
  if (tagged != outputs.end()) return tagged->id;
  if (std::holds_alternative<AssertStep>(from.work)) return std::nullopt;
  // Beam takes the name alone for the one output that is not the errors, which it calls `good`.
  if (std::holds_alternative<PartitionStep>(from.work))
    return input.tag.empty() && outputs.size() == (from.errorHandling ? 2 : 1) ? std::optional(outputs[0].id)
                                                                               : std::nullopt;
  return input.tag.empty() || (input.tag == "good" && from.errorHandling) ? input.step : std::nullopt;
}

std::vector<bool> BoundPipeline::upstreamOf(std::span<const StepId> targets) const {
  std::vector<bool> marks(steps.size());
  for (const StepId target : targets) marks[target] = true;
  for (auto id = order.rbegin(); id != order.rend(); ++id)
    if (marks[*id])
      for (const StepId input : steps[*id].inputs) marks[input] = true;
  return marks;
}

Diagnostics BoundPipeline::obstacles(std::span<const StepId> targets, StandIns standIns) const {
  const std::vector<bool> upstream = upstreamOf(targets);
  std::unordered_set<std::string_view> involved{""};
  for (StepId id = 0; id < steps.size(); ++id)
    if (upstream[id] && (!steps[id].standsIn || standIns == StandIns::Refused))
      involved.insert(steps[id].blame.step);
  // A step with an error, such as a provider's use with a bad option, would not run on Beam either.
  std::unordered_set<std::string_view> faulty;
  for (const Diagnostic& diagnostic : diagnostics)
    if (diagnostic.severity == Severity::Error) faulty.insert(diagnostic.step);
  Diagnostics found;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (!involved.contains(diagnostic.step)) continue;
    const bool needsBeam = diagnostic.code == kBeamOnly && !faulty.contains(diagnostic.step);
    if (diagnostic.severity != Severity::Error && !needsBeam) continue;
    found.push_back(diagnostic);
    found.back().severity = Severity::Error;
  }
  return found;
}

BoundPipeline bindPipeline(const Document& document, const BindContext& context) {
  return Binder(document, context).bindAll();
}

}  // namespace tenon
