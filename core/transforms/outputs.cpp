#include "core/transforms/outputs.hpp"

#include <unordered_set>

namespace tenon {

std::vector<std::vector<TaggedOutput>> taggedOutputs(const Document& document) {
  std::vector<std::vector<TaggedOutput>> all;
  StepId next = document.steps.size();
  for (const Step& step : document.steps) {
    std::vector<TaggedOutput>& outputs = all.emplace_back();
    std::unordered_set<std::string_view> taken{""};
    const auto add = [&](std::string_view tag, bool holdsErrors) {
      if (taken.insert(tag).second) outputs.push_back({std::string(tag), next++, holdsErrors});
    };
    if (step.type == "Partition") {
      if (const yaml::Node* listed = step.config->find("outputs"))
        for (const yaml::Node& tag : listed->items) add(tag.text, false);
      add(step.config->textOf("unknown_output"), false);
    }
    if (const yaml::Node* handling = step.config->find("error_handling"))
      add(handling->textOf("output"), true);
  }
  return all;
}

std::optional<StepId> findRows(const Document& document, std::string_view name) {
  if (const auto step = document.find(name)) return step;
  const std::size_t dot = name.rfind('.');
  const auto step = dot != std::string_view::npos ? document.find(name.substr(0, dot)) : std::nullopt;
  if (!step) return std::nullopt;
  const auto outputs = taggedOutputs(document);
  for (const TaggedOutput& output : outputs[*step])
    if (output.tag == name.substr(dot + 1)) return output.id;
  return std::nullopt;
}

bool hasMainOutput(const Step& step) { return step.type != "Partition" && step.type != "AssertEqual"; }

}  // namespace tenon
