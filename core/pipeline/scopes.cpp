#include "core/pipeline/scopes.hpp"

#include <algorithm>
#include <array>

#include "core/base/wording.hpp"

namespace tenon {
namespace {

using yaml::Kind;
using yaml::Node;

bool isComposite(std::string_view type) { return type == "composite" || type == "chain"; }

bool saysNothing(const Node* value) {
  return value == nullptr || value->kind == Kind::Null ||
         (value->text.empty() && value->items.empty() && value->entries.empty());
}

std::vector<std::string> allowedKeys(const Node& transform, bool isPipeline) {
  const std::string_view type = transform.textOf("type");
  std::vector<std::string> keys = {"type", "windowing", "resource_hints"};
  if (!isPipeline) keys.insert(keys.begin(), {"name", "input", "output"});
  if (isPipeline || isComposite(type))
    keys.insert(keys.begin(), {"transforms", "source", "sink"});
  else
    keys.insert(keys.begin(), {"config", "output_schema"});
  if (type == "chain") keys.emplace_back("extra_transforms");
  return keys;
}

Diagnostic unknownKey(const Node& map, const Node& key, const std::vector<std::string>& allowed) {
  Diagnostic error{.code = "unknown-key",
                   .range = key.range,
                   .message = "Beam does not accept the key " + quote(key.text) + " here.",
                   .remedy = suggestName(key.text, allowed)};
  if (const auto match = closestName(key.text, allowed)) {
    if (map.find(*match) == nullptr) error.fix = Fix{"Use " + quote(*match), {{key.range, *match}}};
  } else if (key.text == "extra_transforms") {
    error.remedy = "Only a chain has extra transforms. Move them under 'transforms'.";
  } else if (std::ranges::contains(allowed, "config")) {
    error.remedy = "If it is an option of the transform, move it under 'config'.";
  }
  return error;
}

void implyChainInputs(Scope& scope, bool hasOwnInput) {
  for (std::size_t i = 0; i < scope.members.size(); ++i) {
    Member& member = scope.members[i];
    const Node* type = member.node->find("type");
    const SourceRange range = type != nullptr ? type->range : member.node->range;
    if (member.section == Section::ExtraTransforms || member.inputs.form != InputForm::None) continue;
    if (i > 0) {
      member.inputs = {InputForm::Single, {{.range = range, .member = i - 1}}};
    } else if (hasOwnInput && member.section != Section::Source) {
      const bool named = scope.inputNames != std::vector<std::string>{"input"};
      member.inputs.form = named ? InputForm::Map : InputForm::Single;
      for (const std::string& name : scope.inputNames)
        member.inputs.list.push_back(
            {.alias = named ? name : "", .aliasRange = range, .text = name, .range = range});
    }
  }
  if (scope.parent && !scope.members.empty() && scope.outputs.form == InputForm::None)
    scope.outputs = {InputForm::Single, {{.range = scope.node->range, .member = scope.members.size() - 1}}};
}

class ScopeReader {
 public:
  explicit ScopeReader(Diagnostics& problems) : problems_(problems) {}

  std::vector<Scope> run(const Node* pipeline) {
    if (pipeline == nullptr || pipeline->kind == Kind::Null) return {Scope{}};
    if (pipeline->kind != Kind::Map) {
      malformed(*pipeline, "'pipeline' must be a map.", "List the steps under 'transforms'.");
      return {Scope{.node = pipeline}};
    }
    checkKeys(*pipeline, true);
    if (const Node* type = pipeline->find("type"); type != nullptr && !isComposite(type->text))
      malformed(*type, "A pipeline's type is 'chain' or 'composite'.",
                "Use one of the two, or leave it out.");
    readScope({.node = pipeline}, {"pipeline"}, {});
    return std::move(scopes_);
  }

 private:
  void malformed(const Node& node, std::string message, std::string remedy) {
    problems_.push_back({.code = "bad-structure",
                         .range = node.range,
                         .message = std::move(message),
                         .remedy = std::move(remedy)});
  }

  void checkKeys(const Node& map, bool isPipeline) {
    const std::vector<std::string> allowed = allowedKeys(map, isPipeline);
    for (const yaml::Entry& entry : map.entries)
      if (!std::ranges::contains(allowed, entry.key.text))
        problems_.push_back(unknownKey(map, entry.key, allowed));
  }

  Reference readReference(const Node& value) {
    if (!value.isScalar())
      malformed(value, "This must be the name of one step.", "To read several as one, add a Flatten.");
    return {.text = value.kind == Kind::Null ? "" : value.text,
            .range = value.range,
            .templated = value.templated};
  }

  References readReferences(const Node* value) {
    if (saysNothing(value)) return {};
    if (value->isScalar()) return {InputForm::Single, {readReference(*value)}};
    References references{value->kind == Kind::List ? InputForm::List : InputForm::Map};
    for (const Node& item : value->items) references.list.push_back(readReference(item));
    for (const yaml::Entry& entry : value->entries) {
      Reference& reference = references.list.emplace_back(readReference(entry.value));
      reference.alias = entry.key.text;
      reference.aliasRange = entry.key.range;
    }
    return references;
  }

  std::size_t readScope(Scope opened, const yaml::Path& path, const References& inputs) {
    const std::size_t index = scopes_.size();
    const Node& node = *opened.node;
    if (inputs.form == InputForm::Map)
      for (const Reference& input : inputs.list) opened.inputNames.push_back(input.alias);
    else if (inputs.form != InputForm::None)
      opened.inputNames = {"input"};
    else if (opened.parent)
      opened.inputNames = scopes_[opened.parent->scope].inputNames;
    opened.outputs = readReferences(node.find("output"));
    scopes_.push_back(std::move(opened));

    const bool isChain = node.textOf("type") == "chain";
    for (const Section section : {Section::Source, Section::Transforms, Section::Sink})
      addSection(index, section, path);
    if (isChain) addSection(index, Section::ExtraTransforms, path);

    Scope& scope = scopes_[index];
    const bool hasInput = inputs.form != InputForm::None;
    scope.chained = isChain || (hasInput && std::ranges::all_of(scope.members, [](const Member& member) {
                                  return saysNothing(member.node->find("input")) &&
                                         saysNothing(member.node->find("output"));
                                }));
    if (isChain) checkChain(scope);
    if (scope.chained) implyChainInputs(scope, hasInput);
    // A composite inside needs to know its inputs, implied ones too, so it is read only now.
    for (std::size_t i = 0; i < scopes_[index].members.size(); ++i) readComposite({index, i});
    return index;
  }

  void readComposite(Place place) {
    const Member& found = scopes_[place.scope].members[place.member];
    if (!isComposite(found.node->textOf("type"))) return;
    const Member member = found;
    const std::size_t inner = readScope({.node = member.node, .parent = place}, member.path, member.inputs);
    scopes_[place.scope].members[place.member].scope = inner;
  }

  void checkChain(const Scope& chain) {
    for (const Member& member : chain.members)
      if (const Node* input = member.node->find("input");
          input != nullptr && member.section != Section::ExtraTransforms)
        malformed(*input, "A step in a chain reads the one before it, and takes no 'input'.",
                  "Remove this 'input', or remove 'type: chain' and give each step its input.");
  }

  void addSection(std::size_t scope, Section section, yaml::Path path) {
    const std::string key(sectionKey(section));
    const Node* value = scopes_[scope].node->find(key);
    if (value == nullptr || value->kind == Kind::Null) return;
    path.emplace_back(key);
    if (section == Section::Source || section == Section::Sink) {
      addMember(scope, {.node = value, .path = path, .section = section});
      return;
    }
    if (value->kind != Kind::List)
      malformed(*value, quote(key) + " must be a list of steps.", "Start each step with '- '.");
    path.emplace_back(std::size_t{0});
    for (std::size_t i = 0; i < value->items.size(); ++i) {
      path.back() = i;
      addMember(scope, {.node = &value->items[i], .path = path, .section = section});
    }
  }

  void addMember(std::size_t scope, Member member) {
    const Node& node = *member.node;
    if (node.textOf("type").empty())
      malformed(node, "This step has no type.", "Add one, as in 'type: Filter'.");
    if (const Node* name = node.find("name"); name != nullptr && name->kind != Kind::Text)
      malformed(*name, "A step's name must be text.", "Put it in quotes.");
    if (const Node* config = node.find("config");
        config != nullptr && config->kind != Kind::Map && config->kind != Kind::Null)
      malformed(*config, "'config' must be a map of options.", "Write each option as 'key: value'.");
    checkKeys(node, false);
    member.inputs = readReferences(node.find("input"));
    scopes_[scope].members.push_back(std::move(member));
  }

  Diagnostics& problems_;
  std::vector<Scope> scopes_;
};

}  // namespace

std::string_view sectionKey(Section section) {
  constexpr std::array<std::string_view, 4> kKeys = {"source", "transforms", "sink", "extra_transforms"};
  return kKeys[static_cast<std::size_t>(section)];
}

std::vector<Scope> readScopes(const Node* pipeline, Diagnostics& problems) {
  return ScopeReader(problems).run(pipeline);
}

std::vector<std::string> referenceNames(const Node& transform) {
  // Beam adds the language to these types before it looks names up.
  constexpr std::array<std::string_view, 5> kTypesWithLanguage = {"AssignTimestamps", "Combine", "Filter",
                                                                  "MapToFields", "Partition"};
  const std::string name(transform.textOf("name"));
  const std::string type(transform.textOf("type"));
  if (name.empty() && type.empty()) return {};
  if (name.empty()) return {type == "chain" ? "Chain" : type};
  if (name == type || type.empty() || isComposite(type) || std::ranges::contains(kTypesWithLanguage, type))
    return {name};
  return {name, type};
}

}  // namespace tenon
