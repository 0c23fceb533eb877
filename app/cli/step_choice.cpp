#include "app/cli/step_choice.hpp"

#include "core/base/wording.hpp"
#include "core/pipeline/expansion.hpp"
#include "core/transforms/outputs.hpp"

namespace tenon::cli {

Result<StepId> chooseStep(const Document& document, const std::string& name, const std::string& kind,
                          bool (*suits)(const Step&)) {
  std::vector<std::string> names;
  std::optional<StepId> last;
  for (StepId id = 0; id < document.steps.size(); ++id) {
    const Step& step = document.steps[id];
    names.push_back(step.name);
    if (name.empty() ? suits(step) && shownStep(document, id) == id : step.name == name) last = id;
  }
  if (last) return *last;
  if (!document.parsed) return std::unexpected(document.diagnostics.front());
  if (name.empty())
    return std::unexpected(Diagnostic{.code = "no-steps",
                                      .message = "The pipeline has no " + kind + ".",
                                      .remedy = "Add one under 'pipeline: transforms:'."});
  return std::unexpected(Diagnostic{.code = "unknown-step",
                                    .message = "There is no step " + quote(name) + ".",
                                    .remedy = suggestName(name, names)});
}

Result<StepId> chooseRows(const Document& document, const std::string& name) {
  if (const auto rows = findRows(document, name)) return *rows;
  Result<StepId> step = chooseStep(document, name, "step that gives rows", [](const Step& each) {
    return !each.type.starts_with("WriteTo") && hasMainOutput(each);
  });
  if (const auto owner = document.find(name.substr(0, name.rfind('.'))); owner && !step) {
    const auto outputs = taggedOutputs(document);
    std::vector<std::string> names{document.steps[*owner].name};
    for (const TaggedOutput& output : outputs[*owner]) names.push_back(names.front() + '.' + output.tag);
    step.error().message = "There is no output " + quote(name) + ".";
    step.error().remedy = suggestName(name, names);
  }
  return step;
}

}  // namespace tenon::cli
