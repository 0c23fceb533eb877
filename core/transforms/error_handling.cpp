#include "core/transforms/error_handling.hpp"

#include "core/base/wording.hpp"

namespace tenon {

void bindErrorHandling(Binding& binding) {
  const yaml::Node* option = binding.option("error_handling");
  if (option == nullptr) return;
  for (const char* key : {"timeout", "use_subprocess", "partial", "main_tag", "threshold_windowing"}) {
    if (const yaml::Node* value = option->find(key)) {
      binding.runsOnBeamOnly(value->range, quote(key) + " in 'error_handling'");
      return;
    }
  }
  binding.refuseOtherKeys(*option, {"output", "threshold"});
  const std::string_view tag = option->textOf("output");
  const std::vector<TaggedOutput>& outputs = binding.bound().report.outputs;
  if (tag.empty() || tag.contains('.') || tag == "good")
    binding.error("bad-option", option->range,
                  "'error_handling' needs a name for the rows that fail: any but 'good', with no dot.",
                  "Write it as in {output: errors}.");
  else if (!outputs.back().holdsErrors)
    binding.error("bad-option", option->range, quote(tag) + " is already one of this step's outputs.",
                  "Give the rows that fail another name.");

  ErrorHandling& handling = binding.bound().errorHandling.emplace(1, binding.blame(option->range));
  const yaml::Node* threshold = option->find("threshold");
  if (threshold == nullptr) return;
  handling.threshold = threshold->kind == yaml::Kind::Int      ? static_cast<double>(threshold->integer)
                       : threshold->kind == yaml::Kind::Double ? threshold->number
                                                               : -1;
  if (handling.threshold < 0 || handling.threshold > 1)
    binding.error("bad-option", threshold->range, "'threshold' must be a number from 0 to 1.",
                  "Write 0.1 to stop the run if more than a tenth of the rows fail.");
}

Schema errorSchema(const BoundStep& step) {
  Field element{"element", Type::Nested};
  // A row that `output_schema` rejects has the output's fields, and one that fails before it the input's.
  if (step.checks.empty() || step.input == step.schema())
    element.detail = {.form = Detail::Form::Row, .parts = step.input};
  return {std::move(element), {"msg", Type::Text}, {"stack", Type::Text}};
}

Diagnostics findUnreadErrors(const BoundPipeline& pipeline) {
  std::vector<bool> isRead(pipeline.steps.size());
  for (const BoundStep& step : pipeline.steps)
    for (const StepId input : step.standsIn ? step.bypassed : step.inputs) isRead[input] = true;
  Diagnostics warnings;
  for (const BoundStep& step : pipeline.steps) {
    if (!step.errorHandling || step.report.state != StepState::Ready || isRead[step.report.outputs.back().id])
      continue;
    const std::string name = quote(step.blame.step + '.' + step.report.outputs.back().tag);
    warnings.push_back(blamed({.code = std::string(kUnreadErrors),
                               .message = "No step reads " + name + ", so the rows that fail would be lost.",
                               .remedy = "Add a step, such as WriteToJson, with that as its input.",
                               .severity = Severity::Warning},
                              step.errorHandling->blame));
  }
  return warnings;
}

}  // namespace tenon
