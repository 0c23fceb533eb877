#include "core/run/code_fingerprints.hpp"

#include <xxhash.h>

namespace tenon {
namespace {

std::string hashed(const std::string& text) {
  const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
  return std::to_string(hash.high64) + '.' + std::to_string(hash.low64);
}

}  // namespace

void addCodeToFingerprints(BoundPipeline& pipeline, std::span<const PythonHost::Use> uses,
                           const std::string& setting) {
  std::map<std::string, std::string> codeByStep;
  for (const auto& [function, type] : uses)
    codeByStep[function->code().step] +=
        setting + function->definition() + (type && *type ? python::textOf((*type)->shape) : "");
  std::vector<bool> hasChanged(pipeline.steps.size());
  for (const StepId id : pipeline.order) {
    BoundStep& step = pipeline.steps[id];
    std::string added = codeByStep[step.blame.step];
    if (added.empty() && std::ranges::none_of(step.inputs, [&](StepId input) { return hasChanged[input]; }))
      continue;
    for (const StepId input : step.inputs) added += ' ' + pipeline.steps[input].fingerprint;
    step.fingerprint = hashed(step.fingerprint + added);
    hasChanged[id] = true;
  }
}

}  // namespace tenon
