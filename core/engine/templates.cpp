#include "core/engine/templates.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "core/launch/beam_command.hpp"
#include "core/python/jinja.hpp"
#include "core/transforms/beam_catalogue.hpp"

namespace tenon {

SharedDocument expandPipeline(const Request& request, const VariableValues& variables) {
  // The document keeps the function, and outlives this request's token.
  const auto stop = std::make_shared<std::stop_token>(request.stop);
  const auto render = [stop, python = request.python](const std::string& text, const yaml::Node& values,
                                                      const std::filesystem::path& folder,
                                                      std::set<std::filesystem::path>& included) {
    Result<std::string> rendering = renderJinja(text, values, folder, python, *stop, &included);
    if (rendering) return *std::move(rendering);
    Diagnostic& error = rendering.error();
    if (error.code == "undefined-variable") error.code = kMissingVariable;
    throw Failure(std::move(error));
  };
  const auto isBuiltIn = [](std::string_view type) { return describeType(type) != nullptr; };
  SharedDocument expanded = expandDocument(request.document, {variables, request.folder, render, isBuiltIn});
  *stop = {};
  return expanded;
}

std::string variablesOption(const VariableValues& variables) {
  if (variables.empty()) return {};
  return ' ' + shellCommand({}, std::array{"--jinja_variables=" + nlohmann::json(variables).dump()});
}

}  // namespace tenon
