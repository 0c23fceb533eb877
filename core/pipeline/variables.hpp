// The values of a pipeline's Jinja variables. A value is text, pasted into the YAML where its tag stands.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/pipeline/edits.hpp"

namespace tenon {

using VariableValues = std::map<std::string, std::string>;

/// Those under `x-tenon.variables`, even of a text that is YAML only once it is rendered.
Result<VariableValues> savedVariables(const std::string& text);

struct Variable {
  std::string name;
  std::optional<std::string> saved;
  std::optional<SourceRange> firstUse;  ///< Nothing if no tag mentions it.
};

/// The saved ones, and the names in the file's tags that it does not define itself, in the order of first
/// use. A template that the file includes may need more.
std::vector<Variable> listVariables(const Document& document);

/// Nothing removes the saved value. It works on a file that is otherwise edited as text, too.
Edits setVariable(const Document& document, const std::string& name, const std::optional<std::string>& value);

Diagnostic missingVariable(const std::string& name, SourceRange use);
inline constexpr std::string_view kMissingVariable = "missing-variable";

}  // namespace tenon
