// The variables that a text asks for, found without running Jinja.
#pragma once

#include <string_view>
#include <vector>

#include "core/pipeline/variables.hpp"

namespace tenon {

/// The names in its tags that it does not define itself, in the order of first use.
std::vector<Variable> usedVariables(std::string_view text);

}  // namespace tenon
