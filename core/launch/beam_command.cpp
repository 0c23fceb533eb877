#include "core/launch/beam_command.hpp"

#include "core/yaml/rewrite.hpp"

namespace tenon {
namespace {

std::string shellWord(std::string_view word) {
  constexpr std::string_view kPlain =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+=.,/:@";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string_view::npos) return std::string(word);
  std::string quoted = "'";
  for (const char& character : word)
    quoted += character == '\'' ? std::string_view(R"('\'')") : std::string_view(&character, 1);
  return quoted + '\'';
}

// Beam looks for them beside the pipeline's file.
void anchorIncludes(yaml::Node* providers, const std::filesystem::path& folder) {
  if (providers == nullptr) return;
  for (yaml::Node& provider : providers->items)
    if (const std::string_view path = provider.textOf("include"); !path.empty() && !path.contains("://"))
      provider.set("include", yaml::Node::ofText(folder / path));
}

}  // namespace

std::vector<std::string> beamArguments(const std::filesystem::path& python,
                                       const std::filesystem::path& pipeline,
                                       std::span<const std::string> options) {
  std::vector<std::string> arguments{python, "-m", "apache_beam.yaml.main",
                                     "--yaml_pipeline_file=" + pipeline.string()};
  arguments.append_range(options);
  return arguments;
}

std::string shellCommand(const std::filesystem::path& folder, std::span<const std::string> arguments) {
  std::string command = folder.empty() ? "" : "cd " + shellWord(folder.string()) + " &&";
  for (const std::string& argument : arguments)
    command.append(command.empty() ? "" : " ").append(shellWord(argument));
  return command;
}

std::string beamOption(std::string_view name, const Document& pipeline,
                       std::span<const std::string> arguments) {
  if (pipeline.options != nullptr && !pipeline.options->textOf(name).empty())
    return std::string(pipeline.options->textOf(name));
  const std::string flag = "--" + std::string(name);
  std::string value;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i].starts_with(flag + '=')) value = arguments[i].substr(flag.size() + 1);
    if (arguments[i] == flag && i + 1 < arguments.size()) value = arguments[i + 1];
  }
  return value;
}

bool namesCluster(const BeamSettings& settings, const Document& pipeline) {
  const auto option = [&](std::string_view name) { return beamOption(name, pipeline, settings.options); };
  switch (settings.runner) {
    case BeamRunner::Direct: return false;
    case BeamRunner::Dataflow: return true;
    case BeamRunner::Flink:
      if (const std::string master = option("flink_master"); !master.empty() && !master.starts_with('['))
        return true;
      break;
    case BeamRunner::Spark:
      if (const std::string master = option("spark_master_url");
          (!master.empty() && master != "local" && !master.starts_with("local[")) ||
          !option("spark_rest_url").empty())
        return true;
      break;
  }
  return !option("job_endpoint").empty();
}

std::string launchableText(const Document& pipeline, const std::filesystem::path& folder) {
  yaml::Node wanted = pipeline.root;
  if (yaml::Node* options = wanted.find("options");
      options != nullptr && options->find("runner") != nullptr) {
    options->erase("runner");
    if (options->entries.empty()) wanted.erase("options");
  }
  anchorIncludes(wanted.find("providers"), folder);
  const auto edits = yaml::rewrite(pipeline.text, pipeline.root, wanted);
  if (!edits) throw Failure(edits.error());
  return applyEdits(pipeline.text, *edits);
}

}  // namespace tenon
