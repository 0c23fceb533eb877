#include "core/engine/beam_code.hpp"

#include "core/base/files.hpp"
#include "core/expr/plain_python.hpp"
#include "core/pipeline/yaml_providers.hpp"
#include "core/transforms/own_providers.hpp"
#include "core/transforms/python_code.hpp"
#include "core/transforms/spec.hpp"
#include "core/transforms/stand_ins.hpp"
#include "core/yaml/merge_keys.hpp"
#include "core/yaml/rendering.hpp"
#include "core/yaml/template_tags.hpp"

namespace tenon {
namespace {

constexpr auto kHarmlessOptions = std::to_array<std::string_view>(
    {"job_name", "project", "region", "streaming", "temp_location", "yaml_experimental_features"});

// An alias would hide what it stands for.
CodePiece spelledOut(std::string title, yaml::Node value) {
  yaml::forEachNode(value, [](yaml::Node& node) {
    yaml::forgetSharing(node);
    node.style = node.entries.empty() ? yaml::Style::Any : yaml::Style::Block;
  });
  return {.kind = CodePiece::Kind::Callable, .text = yaml::write(value), .step = std::move(title)};
}

CodePiece fileOfCode(std::string title, const std::filesystem::path& file) {
  return {.kind = CodePiece::Kind::File,
          .text = readFile(file).value_or(""),
          .file = file,
          .step = std::move(title)};
}

// The options of the readers and writers that Tenon has are only data, wherever their files lie.
bool onlyNamesFiles(const Document& document, const Step& step) {
  const TransformSpec* spec = findSpec(step.type);
  return spec != nullptr && !spec->extensions.empty() && step.config->find("dependencies") == nullptr &&
         provisionOf(document, step.type) != Provision::Foreign;
}

// The functions of a step that lacks only its rows, if they are all the code that it has. They are the pieces
// that the person trusts for a preview, so that answer holds here too.
std::optional<std::vector<CodePiece>> onlyFunctions(const Request& request, const Step& step) {
  constexpr auto kTypes =
      std::to_array<std::string_view>({"AssignTimestamps", "Filter", "MapToFields", "Partition"});
  if (!std::ranges::contains(kTypes, step.type)) return std::nullopt;
  std::vector<CodePiece> functions;
  for (const yaml::Node* node : codeNodes(step.type, *step.config)) {
    std::optional<CodePiece> piece = codePieceIn(*node, baseFolder(request));
    if (!piece) return std::nullopt;
    piece->step = step.name;
    if (piece->kind == CodePiece::Kind::File)
      functions.push_back(fileOfCode(step.name, piece->file));
    else if (piece->kind == CodePiece::Kind::Callable)
      functions.push_back(*std::move(piece));
    else if (!isPythonName(piece->text))
      return std::nullopt;
  }
  return functions;
}

void addStepsCode(std::vector<CodePiece>& pieces, const Request& request, const Analysis& analysis) {
  for (StepId id = 0; const Step& step : request.document->steps) {
    const StepState state = analysis.steps[id++].state;
    const bool runsHere = state == StepState::Ready && !usesStandIn(analysis.diagnostics, step.name);
    if (runsHere || onlyNamesFiles(*request.document, step)) continue;
    if (const auto functions = state == StepState::Waiting ? onlyFunctions(request, step) : std::nullopt) {
      pieces.append_range(*functions);
      continue;
    }
    yaml::Node written = *step.node;
    written.erase("name");
    written.erase("input");
    pieces.push_back(spelledOut(step.name, written));
    yaml::forEachNode(written, [&](const yaml::Node& node) {
      const std::string_view path = node.textOf("path");
      if ((path.ends_with(".py") || path.ends_with(".js")) && !path.contains("://"))
        pieces.push_back(fileOfCode(step.name, baseFolder(request) / path));
    });
  }
}

bool isOwnProvider(const yaml::Node& provider) {
  yaml::Node transforms = yaml::Node::ofMap({});
  if (const yaml::Node* written = provider.find("transforms"))
    for (const yaml::Entry& entry : written->entries)
      transforms.set(entry.key.text, yaml::Node::ofText(std::string(ownProvider(entry.key.text))));
  return yaml::sameValue(provider, yaml::Node::ofMap({{"type", yaml::Node::ofText("python")},
                                                      {"config", yaml::Node::ofMap({})},
                                                      {"transforms", std::move(transforms)}}));
}

// Beam loads every provider, whether or not a step uses it.
void addProvidersCode(std::vector<CodePiece>& pieces, const Request& request, const Document& exported) {
  const yaml::Node* providers = exported.root.find("providers");
  if (providers == nullptr) return;
  if (providers->kind != yaml::Kind::List) pieces.push_back(spelledOut("providers", *providers));
  for (const yaml::Node& provider : providers->items)
    if (!isOwnProvider(provider)) pieces.push_back(spelledOut("providers", provider));
  const Surroundings surroundings{.folder = request.folder,
                                  .isBuiltIn = [](std::string_view /*type*/) { return false; }};
  for (const std::filesystem::path& file : YamlProviders(exported.root, surroundings).includedFiles())
    pieces.push_back(fileOfCode("providers", file));
}

}  // namespace

std::vector<CodePiece> codeForBeam(Engine& engine, const Request& request, const Document& exported) {
  const Result<Analysis> analysis = engine.check(request);
  if (!analysis) throw Failure(analysis.error());
  std::vector<CodePiece> pieces;
  addStepsCode(pieces, request, *analysis);
  addProvidersCode(pieces, request, exported);
  if (exported.options != nullptr) {
    yaml::Node options = *exported.options;
    for (const std::string_view name : kHarmlessOptions) options.erase(name);
    if (!options.entries.empty()) pieces.push_back(spelledOut("options", std::move(options)));
  }
  // Beam's Jinja has no sandbox.
  for (const auto [begin, end] : yaml::templateTags(exported.text))
    pieces.push_back({.kind = CodePiece::Kind::Callable,
                      .text = exported.text.substr(begin, end - begin),
                      .step = "Jinja"});
  return pieces;
}

}  // namespace tenon
