#include "core/pipeline/document.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "core/base/wording.hpp"
#include "core/pipeline/wiring.hpp"
#include "core/yaml/template_tags.hpp"

namespace tenon {
namespace {

using yaml::Kind;
using yaml::Node;

void reportShape(Document& document, const Node& node, std::string message, std::string remedy) {
  document.diagnostics.push_back({.code = "bad-structure",
                                  .range = node.range,
                                  .message = std::move(message),
                                  .remedy = std::move(remedy)});
}

const Node* findSection(Document& document, std::string_view key) {
  const Node* value = document.root.find(key);
  if (value == nullptr || value->kind == Kind::Null) return nullptr;
  if (value->kind == Kind::Map) return value;
  reportShape(document, *value, quote(key) + " must be a map.", "Write each entry as 'key: value'.");
  return nullptr;
}

void readEditorData(Document& document) {
  const Node* data = findSection(document, kEditorKey);
  if (data == nullptr) return;
  document.base = data->textOf("base");
  if (const Node* base = data->find("base"); base != nullptr && !base->isScalar())
    reportShape(document, *base, "'base' must be the path of one folder.", "Write it as in 'base: ../data'.");
  const Node* version = data->find("version");
  if (version == nullptr) return;
  if (version->kind != Kind::Int)
    reportShape(document, *version, "'version' must be a whole number.", "Write 'version: 1'.");
  else if (version->integer > kEditorVersion)
    document.diagnostics.push_back(
        {.code = "newer-version",
         .range = version->range,
         .message = "A newer Tenon wrote this file, in version " + version->text + " of its format.",
         .remedy = "Update Tenon."});
}

void checkRoot(Document& document) {
  const Node& root = document.root;
  if (root.kind == Kind::Null || root.find("pipeline") != nullptr) return;
  Diagnostic error{
      .code = "no-pipeline",
      .range = {root.range.begin, root.range.begin},
      .message = "This file has no 'pipeline'.",
      .remedy = "Start it with 'pipeline:', and list the steps under 'transforms:' inside that."};
  const std::vector<std::string> wanted = {"pipeline"};
  for (const yaml::Entry& entry : root.entries) {
    if (!closestName(entry.key.text, wanted)) continue;
    error.range = entry.key.range;
    error.remedy = suggestName(entry.key.text, wanted);
    error.fix = Fix{"Use 'pipeline'", {{entry.key.range, "pipeline"}}};
  }
  document.diagnostics.push_back(std::move(error));
}

void collectSteps(Document& document, std::size_t scope, const Node* outerWindowing) {
  const auto windowingOf = [](const Node* node, const Node* outer) {
    const Node* own = node != nullptr ? node->find("windowing") : nullptr;
    return own != nullptr ? own : outer;
  };
  const Node* windowing = windowingOf(document.scopes[scope].node, outerWindowing);
  std::vector<Member>& members = document.scopes[scope].members;
  for (std::size_t i = 0; i < members.size(); ++i) {
    Member& member = members[i];
    if (member.scope) collectSteps(document, *member.scope, windowing);
    if (member.scope || member.node->textOf("type").empty()) continue;
    const Node& type = *member.node->find("type");
    const Node* config = member.node->find("config");
    if (config == nullptr || config->kind != Kind::Map)
      config = &document.absentConfigs.emplace_back(Node{.kind = Kind::Map, .range = type.range});
    member.step = document.steps.size();
    document.steps.push_back({.type = type.text,
                              .typeRange = type.range,
                              .node = member.node,
                              .config = config,
                              .path = member.path,
                              .windowing = windowingOf(member.node, windowing),
                              .place = {scope, i}});
  }
}

// A name that the author wrote goes before one made from a type, and an outer step before an inner one.
void nameSteps(Document& document) {
  std::unordered_set<std::string> taken;
  const auto claim = [&](Step& step, std::string name) {
    if (step.name.empty() && !name.empty() && taken.insert(name).second) step.name = std::move(name);
  };
  for (const Scope& scope : document.scopes)
    for (const Member& member : scope.members)
      if (member.step) claim(document.steps[*member.step], std::string(member.node->textOf("name")));
  std::unordered_map<std::string, std::size_t> lastNumbers;
  for (Step& step : document.steps) {
    if (!step.name.empty()) continue;
    const std::string wanted = referenceNames(*step.node).front();
    claim(step, wanted);
    if (const Scope& scope = document.scopes[step.place.scope];
        scope.parent && !scope.node->textOf("name").empty())
      claim(step, std::string(scope.node->textOf("name")) + '/' + wanted);
    while (step.name.empty()) claim(step, wanted + ' ' + std::to_string(1 + ++lastNumbers[wanted]));
  }
}

// Problems of structure are found before the steps have names.
void blameSteps(Document& document) {
  std::vector<const Step*> byOffset;
  for (const Step& step : document.steps) byOffset.push_back(&step);
  const auto beginOf = [](const Step* step) { return step->node->range.begin; };
  std::ranges::stable_sort(byOffset, {}, beginOf);
  for (Diagnostic& problem : document.diagnostics) {
    const auto after = std::ranges::upper_bound(byOffset, problem.range.begin, {}, beginOf);
    if (after != byOffset.begin() && problem.range.end <= after[-1]->node->range.end)
      problem.step = after[-1]->name;
  }
}

void reportTemplate(Document& document) {
  const std::vector<SourceRange> tags = yaml::templateTags(document.text);
  if (tags.empty()) return;
  Diagnostic error{
      .code = "template",
      .range = tags.front(),
      .message = "This Jinja tag has not been filled in.",
      .remedy =
          R"(Replace it with its value. For the text itself, use double quotes and write '{' as '\x7b'.)"};
  if (const auto step = document.stepAt(error.range.begin)) error.step = document.steps[*step].name;
  document.diagnostics.push_back(std::move(error));
}

}  // namespace

std::optional<StepId> Document::find(std::string_view name) const {
  const auto found = std::ranges::find(steps, name, &Step::name);
  if (found == steps.end()) return std::nullopt;
  return static_cast<StepId>(found - steps.begin());
}

std::optional<StepId> Document::stepAt(std::size_t byteOffset) const {
  for (StepId id = 0; id < steps.size(); ++id)
    if (const SourceRange range = steps[id].node->range; range.begin <= byteOffset && byteOffset <= range.end)
      return id;
  return std::nullopt;
}

std::unique_ptr<Document> readTree(Node root) {
  auto document = std::make_unique<Document>();
  document->parsed = true;
  document->root = std::move(root);
  document->scopes = readScopes(document->root.find("pipeline"), document->diagnostics);
  collectSteps(*document, 0, nullptr);
  nameSteps(*document);
  blameSteps(*document);
  wireSteps(*document);
  checkRoot(*document);
  document->options = findSection(*document, "options");
  readEditorData(*document);
  return document;
}

SharedDocument readDocument(std::string text) {
  Result<Node> root = yaml::parse(text);
  std::unique_ptr<Document> document = readTree(root ? std::move(*root) : Node{});
  document->text = std::move(text);
  document->parsed = root.has_value();
  if (!root) document->diagnostics.push_back(root.error());
  reportTemplate(*document);
  if (root)
    std::ranges::stable_sort(document->diagnostics, {},
                             [](const Diagnostic& problem) { return problem.range.begin; });
  return document;
}

}  // namespace tenon
