// Keeps what is said of a Join in step with its aliases.
#pragma once

#include <string>

#include "core/yaml/node.hpp"

namespace tenon {

/// Removes an alias from the Join's `type`, `equalities` and `fields`, and its expectations from `root`.
void forgetJoinAlias(yaml::Node& join, yaml::Node& root, const std::string& joinName,
                     const std::string& alias);

}  // namespace tenon
