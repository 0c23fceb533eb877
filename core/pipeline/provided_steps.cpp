#include "core/pipeline/provided_steps.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/pipeline/wiring.hpp"

namespace tenon {
namespace {

// Steps are in the order written, so those that stand at or below one path follow one another.
std::vector<std::vector<StepId>> stepsOfEach(const Document& written, const Document& expanded) {
  std::vector<std::vector<StepId>> groups(written.steps.size());
  StepId next = 0;
  for (StepId id = 0; id < groups.size(); ++id) {
    const yaml::Path& path = written.steps[id].path;
    while (next < expanded.steps.size() &&
           std::ranges::mismatch(path, expanded.steps[next].path).in1 == path.end())
      groups[id].push_back(next++);
  }
  return groups;
}

StepId stepWithRows(const Document& expanded, const yaml::Path& use, std::span<const StepId> group) {
  Place place = expanded.steps[group.front()].place;
  while (expanded.member(place).path != use) place = expanded.scopes[place.scope].parent.value();
  for (const Input& output : followReference(expanded, place.scope, {.member = place.member}))
    if (output.step && std::ranges::contains(group, *output.step)) return *output.step;
  return group.back();
}

void renumberSteps(Document& document, std::span<const StepId> newIds,
                   std::span<const std::string> newNames) {
  std::map<std::string, std::string> names;
  std::vector<Step> steps(document.steps.size());
  for (StepId id = 0; id < steps.size(); ++id) {
    Step& step = steps[newIds[id]] = std::move(document.steps[id]);
    names[std::exchange(step.name, newNames[id])] = newNames[id];
    for (Input& input : step.inputs)
      if (input.step) input.step = newIds[*input.step];
    document.scopes[step.place.scope].members[step.place.member].step = newIds[id];
  }
  document.steps = std::move(steps);
  for (StepId& id : document.order) id = newIds[id];
  for (Diagnostic& problem : document.diagnostics) problem.step = names[problem.step];
}

}  // namespace

std::unique_ptr<Document> withProvidedSteps(const Document& document, YamlProviders& providers,
                                            std::vector<StepId>& origins) {
  std::unique_ptr<Document> expanded = readTree(providers.expand(document, YamlProviders::Purpose::Run));
  const std::vector<std::vector<StepId>> groups = stepsOfEach(document, *expanded);
  std::vector<StepId> newIds(expanded->steps.size());
  std::vector<std::string> newNames(newIds.size());
  origins.resize(groups.size());
  for (StepId use = 0; use < groups.size(); ++use) {
    const Step& written = document.steps[use];
    const StepId main = stepWithRows(*expanded, written.path, groups[use]);
    origins[use] = use;
    for (const StepId id : groups[use]) {
      newIds[id] = id == main ? use : origins.size();
      newNames[id] = id == main ? written.name : written.name + '/' + expanded->steps[id].name;
      if (id != main) origins.push_back(use);
    }
  }
  renumberSteps(*expanded, newIds, newNames);
  return expanded;
}

}  // namespace tenon
