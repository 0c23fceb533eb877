#include "app/cli/step_choice.hpp"

#include "core/base/wording.hpp"
#include "core/pipeline/expansion.hpp"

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

}  // namespace tenon::cli
