// What one use of a YAML provider stands for: the provider's `body`, rendered with the use's `config`.
#pragma once

#include "core/pipeline/expansion.hpp"

namespace tenon {

/// A map with a `type`. Throws Failure, with a range in the use. `included` is as for `Surroundings::render`.
yaml::Node bodyOfUse(const yaml::Node& use, const yaml::Node& definition, const Surroundings& surroundings,
                     std::set<std::filesystem::path>& included);

}  // namespace tenon
