#include "core/pipeline/yaml_providers.hpp"

#include <algorithm>

#include "core/base/files.hpp"
#include "core/base/wording.hpp"
#include "core/pipeline/provider_body.hpp"
#include "core/pipeline/tree_edit.hpp"
#include "core/pipeline/wiring.hpp"
#include "core/yaml/merge_keys.hpp"
#include "core/yaml/rendering.hpp"

namespace tenon {
namespace {

using yaml::Kind;
using yaml::Node;

constexpr std::size_t kDeepestProviders = 20;
constexpr std::size_t kMostProvidedValues = 250'000;

std::vector<Node*> memberNodes(Node& scope) {
  std::vector<Node*> members;
  for (const Section section :
       {Section::Source, Section::Transforms, Section::Sink, Section::ExtraTransforms}) {
    Node* value = scope.find(sectionKey(section));
    if (value == nullptr) continue;
    if (value->kind == Kind::Map) members.push_back(value);
    for (Node& item : value->items) members.push_back(&item);
  }
  return members;
}

// Those in a scope that go by this word.
std::vector<Node*> referencesTo(Node& scope, std::string_view word) {
  std::vector<Node*> found;
  const auto look = [&](Node& value) {
    if (value.kind == Kind::Text && splitReference(value.text).first == word) found.push_back(&value);
  };
  const auto lookIn = [&](Node* references) {
    if (references == nullptr) return;
    look(*references);
    for (Node& item : references->items) look(item);
    for (yaml::Entry& entry : references->entries) look(entry.value);
  };
  for (Node* member : memberNodes(scope)) lookIn(member->find("input"));
  lookIn(scope.find("output"));
  return found;
}

// The body under the use's name and inputs. The use was found by its type too, and the body must not be by
// its own.
Node inPlaceOf(Node& scope, const Node& use, Node body) {
  const std::string type(use.textOf("type"));
  const std::string name(use.textOf("name").empty() ? type : use.textOf("name"));
  const auto isNamedAsType = [&](const Node* member) { return member->textOf("name") == type; };
  if (name != type && std::ranges::none_of(memberNodes(scope), isNamedAsType))
    for (Node* reference : referencesTo(scope, type)) reference->text.replace(0, type.size(), name);
  body.erase("input");
  if (!referencesTo(scope, body.textOf("type")).empty())
    body = Node::ofMap({{"type", Node::ofText("chain")}, {"transforms", Node::ofList({std::move(body)})}});

  Node placed = Node::ofMap({{"type", *body.find("type")}, {"name", Node::ofText(name)}});
  for (yaml::Entry& entry : placed.entries) entry.key.range = entry.value.range = use.find("type")->range;
  for (const yaml::Entry& entry : use.entries)
    if (placed.find(entry.key.text) == nullptr && entry.key.text != "config")
      placed.entries.push_back({entry.key, entry.value});
  for (yaml::Entry& entry : body.entries)
    if (placed.find(entry.key.text) == nullptr) placed.entries.push_back(std::move(entry));
  placed.range = use.range;
  placed.style = yaml::Style::Block;
  return placed;
}

}  // namespace

bool hasYamlProviders(const Node& root) {
  const Node* providers = root.find("providers");
  return providers != nullptr && std::ranges::any_of(providers->items, [](const Node& provider) {
           return provider.find("include") != nullptr || provider.textOf("type") == "yaml";
         });
}

YamlProviders::YamlProviders(const Node& root, const Surroundings& surroundings)
    : surroundings_(surroundings) {
  for (const Node& provider : root.find("providers")->items) {
    const Node* path = provider.find("include");
    listings_.push_back({path != nullptr ? path->range : provider.range});
    std::vector<std::filesystem::path> includers;
    addProvider(provider, includers);
  }
}

// Of two providers of a type, the first counts.
void YamlProviders::addProvider(const Node& provider, std::vector<std::filesystem::path>& includers) {
  if (provider.find("include") != nullptr) {
    include(provider, includers);
    return;
  }
  const Node* transforms = provider.find("transforms");
  const bool isYaml = provider.textOf("type") == "yaml" && transforms != nullptr;
  listings_.back().isUnderstood &= isYaml;
  if (transforms == nullptr) return;
  for (const auto& [type, spec, merged] : transforms->entries) {
    const bool isFirst = providedTypes_.insert(type.text).second;
    if (!isYaml || surroundings_.isBuiltIn(type.text) || type.text == "chain" || type.text == "composite")
      listings_.back().beamTypes.insert(type.text);
    else if (isFirst)
      definitions_[type.text] = spec;
  }
}

void YamlProviders::include(const Node& provider, std::vector<std::filesystem::path>& includers) {
  const std::string_view name = provider.textOf("include");
  if (name.empty() || provider.entries.size() > 1) {
    refuseInclude("An 'include' takes the path of one file, and no other key.",
                  "Write it as in '- include: providers.yaml'.");
    return;
  }
  if (name.contains("://") || provider.find("include")->templated) {
    listings_.back().isUnderstood = false;
    return;
  }
  std::error_code unreadable;
  const std::filesystem::path path =
      (includers.empty() ? surroundings_.folder : includers.back().parent_path()) / name;
  const auto isSame = [&](const auto& other) { return std::filesystem::equivalent(path, other, unreadable); };
  if (std::ranges::any_of(includers, isSame) || includers.size() == kDeepestProviders) {
    refuseInclude(quote(name) + " includes itself, or lies behind more than " +
                      countOf(kDeepestProviders, "include") + ".",
                  "Remove the 'include' that leads back to it.");
    return;
  }
  if (!files_.insert(std::filesystem::weakly_canonical(path, unreadable)).second) return;

  const Result<std::string> text = readFile(path);
  if (!text) {
    refuseInclude(text.error().message, text.error().remedy, Severity::Warning);
    return;
  }
  const Result<Node> list = yaml::parseRendered(*text);
  if (!list) {
    refuseInclude(list.error().message, list.error().remedy);
    problems_.back().data = locate(path.string(), *text, list.error().range.begin);
  } else if (list->kind != Kind::List) {
    refuseInclude(quote(name) + " must be a list of providers.", "Start each with '- type:'.");
  } else {
    includers.push_back(path);
    for (const Node& inner : list->items) addProvider(inner, includers);
    includers.pop_back();
  }
}

void YamlProviders::refuseInclude(std::string message, std::string remedy, Severity severity) {
  listings_.back().isUnderstood = false;
  problems_.push_back({.code = "bad-include",
                       .range = listings_.back().range,
                       .message = std::move(message),
                       .remedy = std::move(remedy),
                       .severity = severity});
}

void YamlProviders::expandScope(Node& scope, std::size_t depth) {
  for (Node* member : memberNodes(scope)) expandUse(scope, *member, depth);
}

void YamlProviders::expandUse(Node& scope, Node& use, std::size_t depth) {
  const auto found = definitions_.find(use.textOf("type"));
  if (found == definitions_.end()) {
    if (use.textOf("type") == "chain" || use.textOf("type") == "composite") expandScope(use, depth);
    return;
  }
  const SourceRange range = use.find("type")->range;
  if (depth == kDeepestProviders)
    refuseEdit("provider-loop",
               quote(found->first) + " uses itself, or lies behind more than " +
                   countOf(kDeepestProviders, "provider") + ".",
               "Remove the step that leads back to it from the provider's 'body'.", range);
  for (const auto& [key, value, merged] : use.entries)
    if (key.text == "transforms" || key.text == "source" || key.text == "sink")
      refuseEdit("unknown-key", "A provider's use has no " + quote(key.text) + " of its own.", "Remove it.",
                 key.range);
  const auto checkSize = [&] {
    if (valueCount_ > kMostProvidedValues)
      refuseEdit("yaml-limit", "Providers add more than " + groupDigits(kMostProvidedValues) + " values.",
                 "Use fewer, or move the data to a file of its own.", range);
  };
  checkSize();
  Node body = bodyOfUse(use, found->second, surroundings_, files_);
  yaml::forEachNode(body, [&](Node& node) {
    valueCount_ += 1 + node.text.size() / sizeof(Node);
    node.range = range;
    yaml::forgetSharing(node);
    if (node.isScalar() || node.style == yaml::Style::Alias) node.style = yaml::Style::Any;
  });
  checkSize();

  Node alone;
  expandUse(alone, body, depth + 1);
  use = inPlaceOf(scope, use, std::move(body));
}

Node YamlProviders::expand(const Document& document, Purpose purpose) {
  Node root = document.root;
  for (const Step& step : document.steps) {
    if (!definitions_.contains(step.type)) continue;
    const std::optional<Place> around = document.scopes[step.place.scope].parent;
    Node& scope = *yaml::findPath(root, around ? document.member(*around).path : yaml::Path{"pipeline"});
    try {
      expandUse(scope, *yaml::findPath(root, step.path), 0);
    } catch (const Failure& failure) {
      if (purpose == Purpose::Write) throw;
      problems_.push_back(failure.diagnostic);
      problems_.back().step = step.name;
    }
  }
  updateList(root, purpose);
  return root;
}

void YamlProviders::updateList(Node& root, Purpose purpose) const {
  std::vector<Node> kept;
  for (std::size_t i = 0; i < listings_.size(); ++i) {
    Node& provider = root.find("providers")->items[i];
    const auto& [range, isUnderstood, beamTypes] = listings_[i];
    if (purpose == Purpose::Run && provider.find("include") != nullptr && !beamTypes.empty()) {
      Node types;
      for (const std::string& type : beamTypes) types.set(type, Node::ofText("included"));
      provider.set("transforms", std::move(types));
    }
    if (purpose == Purpose::Write && provider.textOf("type") == "yaml" && !beamTypes.empty())
      refuseEdit("beam-refused",
                 "Beam takes a YAML provider of " + quote(*beamTypes.begin()) + " only from a file.",
                 "Move it to a file, and name that with '- include:'.");
    if (purpose == Purpose::Run || !isUnderstood || !beamTypes.empty()) kept.push_back(std::move(provider));
  }
  root.find("providers")->items = std::move(kept);
  if (root.find("providers")->items.empty()) root.erase("providers");
}

}  // namespace tenon
