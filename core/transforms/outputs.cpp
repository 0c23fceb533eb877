#include "core/transforms/outputs.hpp"

#include "core/pipeline/output_tags.hpp"

namespace tenon {

std::vector<std::vector<TaggedOutput>> taggedOutputs(const Document& document) {
  std::vector<std::vector<TaggedOutput>> all;
  StepId next = document.steps.size();
  for (const Step& step : document.steps) {
    std::vector<TaggedOutput>& outputs = all.emplace_back();
    for (const auto [tag, holdsErrors] : outputTags(step))
      outputs.push_back({std::string(tag), next++, holdsErrors});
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
