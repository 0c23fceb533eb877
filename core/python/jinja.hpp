// A pipeline's text as Beam renders it, by the real Jinja. That runs in its sandbox, reads no file outside
// the pipeline's folder, and is bounded in time, memory and output, so it needs no trust.
#pragma once

#include <set>

#include "core/base/diagnostic.hpp"
#include "core/python/interpreter.hpp"
#include "core/yaml/node.hpp"

namespace tenon {

/// Leaves out the comments and blank lines that open the template, as Beam does.
///
/// `variables` is a map, whose values may be of any kind. An error points at its line of `text`, or has
/// `data` if it lies in an included file. Its code is `undefined-variable`, `bad-template`, `template-limit`,
/// or one of those that starting Python can give, such as kPythonMissing.
///
/// `included` gains the files that the template names, even where one is missing or has an error.
Result<std::string> renderJinja(std::string_view text, const yaml::Node& variables,
                                const std::filesystem::path& folder, const PythonSettings& python,
                                const std::stop_token& stop,
                                std::set<std::filesystem::path>* included = nullptr);

}  // namespace tenon
