// Cells as trees like the pipeline's own, so that they can be held against what a config spells out.
#pragma once

#include "core/table/values.hpp"
#include "core/yaml/node.hpp"

namespace tenon {

yaml::Node treeOfCell(const Values& values, std::size_t row);

/// Nothing unless it is a number.
std::optional<long double> numberIn(const yaml::Node& value);

/// The same text for values that Python holds equal. A key whose value is null counts as missing.
std::string comparableForm(const yaml::Node& value);

/// As Python's `repr` spells it.
std::string pythonRepr(const yaml::Node& value);
std::string pythonRepr(std::string_view text);

/// `TypeError('message')`, as `repr` spells an exception.
std::string pythonException(std::string_view type, std::string_view message);

}  // namespace tenon
