// What an unquoted scalar means, by the rules of YAML 1.1 as PyYAML, and so Beam, applies them.
#pragma once

#include <string>

#include "core/yaml/node.hpp"

namespace tenon::yaml {

/// Dates, and integers past 64 bits, stay Text.
Node readPlainScalar(std::string text);

}  // namespace tenon::yaml
