// From an expression as Tenon reads it to one that Python itself reads the same, pasted into one line of a
// function. These take only texts that compile.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace tenon {

/// Whether Python can have a variable of this name, and a named tuple a field.
bool isPythonName(std::string_view name);

/// The nearest such name: `Unit Price` gives `Unit_Price`.
std::string nearestPythonName(std::string_view name);

/// On one line, with no comment, and with backticks only around names that need them.
std::string plainPython(std::string_view expression,
                        const std::function<std::string(const std::string&)>& rename = nullptr);

/// A field of the same name would hide one of these from Python.
std::vector<std::string> calledFunctions(std::string_view expression);

}  // namespace tenon
