#include "core/pipeline/composites.hpp"

namespace tenon {

std::vector<Composite> listComposites(const Document& document) {
  const auto compositeOf = [](std::size_t scope) {
    return scope == 0 ? std::nullopt : std::optional(scope - 1);
  };
  std::vector<Composite> composites;
  for (const Scope& scope : document.scopes)
    if (scope.parent)
      composites.push_back(
          {referenceNames(*scope.node).front(), scope.node->range, compositeOf(scope.parent->scope)});
  for (StepId step = 0; step < document.steps.size(); ++step)
    for (auto around = compositeOf(document.steps[step].place.scope); around;
         around = composites[*around].parent)
      composites[*around].steps.push_back(step);
  return composites;
}

}  // namespace tenon
