#include "core/transforms/stand_ins.hpp"

#include <algorithm>

#include "core/pipeline/editor_data.hpp"
#include "core/pipeline/tree_edit.hpp"

namespace tenon {

const yaml::Node* standInOf(const Document& document, const Step& step) {
  return yaml::findPath(document.root, {std::string(kEditorKey), kStandInKey, step.name});
}

Edits setStandIn(const Document& document, StepId step, std::string_view path) {
  return editStep(document, step, [&](yaml::Node& /*node*/, yaml::Node& root) {
    if (path.empty() && standInOf(document, document.steps[step]) == nullptr) return;
    yaml::Node& all = growingMap(editorData(root), kStandInKey);
    if (path.empty())
      all.erase(document.steps[step].name);
    else
      all.set(document.steps[step].name, yaml::Node::ofText(std::string(path)));
    if (all.entries.empty()) editorData(root).erase(kStandInKey);
  });
}

bool usesStandIn(std::span<const Diagnostic> diagnostics, std::string_view step) {
  return std::ranges::any_of(
      diagnostics, [&](const Diagnostic& each) { return each.code == kStandIn && each.step == step; });
}

bool takesStandIn(const Step& step, const StepReport& report, std::span<const Diagnostic> diagnostics) {
  return !step.type.starts_with("WriteTo") &&
         (report.state == StepState::BeamOnly || usesStandIn(diagnostics, step.name));
}

}  // namespace tenon
