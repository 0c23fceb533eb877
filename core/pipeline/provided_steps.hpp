// The graph of a document whose providers are expanded, numbered so that the written steps keep their places.
#pragma once

#include <memory>
#include <vector>

#include "core/pipeline/yaml_providers.hpp"

namespace tenon {

/// Each step of `document` keeps its StepId and name; of a use, they go to the step that gives its rows. The
/// others follow, named `Use/Step`. `origins` gets, for each step, the one of `document` that it comes from.
std::unique_ptr<Document> withProvidedSteps(const Document& document, YamlProviders& providers,
                                            std::vector<StepId>& origins);

}  // namespace tenon
