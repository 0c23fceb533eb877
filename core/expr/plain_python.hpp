// From an expression as Tenon reads it to one that Python itself reads the same, pasted into one line of a
// function. These take only native expressions.
#pragma once

#include <functional>
#include <string>

#include "core/expr/expression.hpp"

namespace tenon {

/// Whether Python can have a variable of this name, and a named tuple a field.
bool isPythonName(std::string_view name);

/// The nearest such name: `Unit Price` gives `Unit_Price`.
std::string nearestPythonName(std::string_view name);

using FieldRenamer = std::function<std::string(const std::string&)>;

/// On one line, with no comment, with each module imported, and with backticks only around names that need
/// them. A lambda stays a lambda.
std::string plainPython(const Expression& expression, const FieldRenamer& rename = nullptr);

/// The same as what goes under `expression`: of a lambda, its body with the fields by their bare names.
std::string plainExpression(const Expression& expression);

}  // namespace tenon
