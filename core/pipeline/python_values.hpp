// Beam loads the YAML into Python, so what a value means there follows from Python's rules, not its spelling.
#pragma once

#include <string>
#include <string_view>

#include "core/yaml/node.hpp"

namespace tenon {

/// A scalar as Python's `str` gives it: `yes` is `True`, `010` is `8`, and `1.50` is `1.5`.
std::string pythonStr(const yaml::Node& scalar);

/// Whether the `jsonschema` package takes the value for this `type`. To it, 2.0 is an integer.
bool isOfJsonType(const yaml::Node& value, std::string_view type);

}  // namespace tenon
