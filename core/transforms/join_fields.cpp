#include "core/transforms/join_fields.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/base/wording.hpp"

namespace tenon {
void suffixClashes(std::vector<JoinOutline::Output>& outputs) {
  std::unordered_set<std::string> taken;
  for (JoinOutline::Output& output : outputs) {
    const std::string stem = output.name;
    for (std::size_t suffix = 0; !taken.insert(output.name).second; ++suffix)
      output.name = stem + std::to_string(suffix);
  }
}

std::optional<std::size_t> joinField(Binding& binding, std::size_t input, const std::string& name,
                                     SourceRange range) {
  return binding.field(*binding.inputs()[input], name, range,
                       "The input " + quote(binding.step().inputs[input].alias));
}

std::vector<JoinOutline::Output> joinOutputs(Binding& binding, const JoinConfig& config,
                                             const std::vector<OrderedStage>& stages) {
  std::vector<JoinOutline::Output> outputs;
  std::vector<bool> isDone(binding.inputs().size());
  const auto addWhole = [&](std::size_t input) {
    if (isDone[input]) return;
    isDone[input] = true;
    for (const Field& field : *binding.inputs()[input]) outputs.push_back({input, field.name, field.name});
  };

  if (config.fields.empty()) {
    addWhole(0);
    for (const OrderedStage& stage : stages) addWhole(stage.input);
  }
  std::unordered_set<std::string> written;
  for (const JoinFields& entry : config.fields) {
    if (entry.all) addWhole(entry.input);
    isDone[entry.input] = true;
    for (const JoinField& field : entry.fields) {
      if (!written.insert(field.name).second)
        binding.error("duplicate-field", field.range,
                      "The output field " + quote(field.name) + " is written twice.",
                      "Rename one of them, with a map of the form {new: old}.");
      if (joinField(binding, entry.input, field.field, field.range))
        outputs.push_back({entry.input, field.field, field.name});
    }
  }
  for (std::size_t input = 0; input < isDone.size(); ++input) addWhole(input);
  suffixClashes(outputs);
  return outputs;
}

}  // namespace tenon
