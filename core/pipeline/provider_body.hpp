// What one use of a YAML provider stands for: the provider's `body`, rendered with the use's `config`.
#pragma once

#include "core/pipeline/expansion.hpp"

namespace tenon {

/// A map with a `type`. `folder` is that of the provider's file. Throws Failure, with a range in the use.
yaml::Node bodyOfUse(const yaml::Node& use, const yaml::Node& definition, const std::filesystem::path& folder,
                     const Surroundings& surroundings);

}  // namespace tenon
