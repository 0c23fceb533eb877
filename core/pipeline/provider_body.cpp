#include "core/pipeline/provider_body.hpp"

#include <algorithm>
#include <utility>

#include "core/base/wording.hpp"
#include "core/pipeline/python_values.hpp"
#include "core/pipeline/tree_edit.hpp"
#include "core/yaml/plain_scalar.hpp"
#include "core/yaml/rendering.hpp"
#include "core/yaml/template_tags.hpp"

namespace tenon {
namespace {

using yaml::Kind;
using yaml::Node;

// JSON Schema's `type`, `enum` and `items`.
void checkArgument(const std::string& name, const Node& value, const Node& schema) {
  if (const Node* type = schema.find("type")) {
    std::vector<std::string> types;
    for (const Node& one : type->isScalar() ? std::span(type, 1) : std::span(type->items))
      types.push_back(one.text);
    if (std::ranges::none_of(types, [&](const std::string& one) { return isOfJsonType(value, one); }))
      refuseEdit("wrong-type",
                 "The provider wants " + quote(name) + " to be of type " + listNames(types) + ".",
                 "Give it such a value. Quotes make a value text.", value.range);
  }
  if (const Node* choices = schema.find("enum");
      choices != nullptr && std::ranges::none_of(choices->items, [&](const Node& choice) {
        return yaml::sameValue(choice, value);
      })) {
    std::vector<std::string> names;
    for (const Node& choice : choices->items) names.push_back(choice.text);
    refuseEdit("bad-option", "The provider does not allow this value of " + quote(name) + ".",
               suggestName(value.text, names), value.range);
  }
  if (const Node* items = schema.find("items"))
    for (const Node& item : value.items) checkArgument(name, item, *items);
}

// Beam writes a `body` that is a map out with sorted keys, which orders fields and a Join's inputs.
void sortAsBeam(Node& step) {
  const auto sortKeys = [](Node& node) {
    std::ranges::stable_sort(node.entries, {}, [](const yaml::Entry& entry) { return entry.key.text; });
  };
  for (yaml::Entry& entry : step.entries) {
    if (entry.key.text == "config" || entry.key.text == "input")
      yaml::forEachNode(entry.value, sortKeys);
    else
      sortAsBeam(entry.value);
  }
  for (Node& item : step.items) sortAsBeam(item);
}

bool holdsStep(const Node& body) {
  return !readTree(Node::ofMap({{"pipeline", Node::ofMap({{"source", body}})}}))->steps.empty();
}

class BodyRenderer {
 public:
  BodyRenderer(const Node& use, const Surroundings& surroundings, std::set<std::filesystem::path>& included)
      : type_(*use.find("type")),
        arguments_(use.find("config") != nullptr ? *use.find("config") : Node()),
        surroundings_(surroundings),
        included_(included) {
    arguments_.kind = Kind::Map;
  }

  void checkArguments(const Node& definition) const {
    const Node* properties = yaml::findPath(definition, {"config_schema", "properties"});
    std::vector<std::string> names;
    if (properties != nullptr)
      for (const yaml::Entry& property : properties->entries) names.push_back(property.key.text);
    for (const auto& [key, value, merged] : arguments_.entries) {
      if (!std::ranges::contains(names, key.text))
        refuseEdit("unknown-option", quote(type_.text) + " has no option " + quote(key.text) + ".",
                   names.empty() ? "Remove it." : suggestName(key.text, names), key.range);
      checkArgument(key.text, value, *properties->find(key.text));
    }
    if (const Node* required = yaml::findPath(definition, {"config_schema", "required"}))
      for (const Node& name : required->items) argument(name.text);
  }

  Node render(const Node* written) const {
    Node body = written != nullptr ? *written : Node();
    if (body.kind == Kind::Text) {
      Result<Node> read = yaml::parseRendered(renderText(body.text));
      if (!read) throw inBody(read.error());
      body = *std::move(read);
    } else {
      sortAsBeam(body);
      yaml::forEachNode(body, [&](Node& node) { renderScalar(node); });
    }
    if (!holdsStep(body))
      throw inBody({.code = "bad-structure",
                    .message = "There is no step with a type.",
                    .remedy = "Give the provider a 'body', as in 'body: {type: chain, transforms: [...]}'."});
    return body;
  }

 private:
  const Node& argument(const std::string& name) const {
    const Node* value = arguments_.find(name);
    if (value == nullptr)
      refuseEdit("missing-option", quote(type_.text) + " needs the option " + quote(name) + ".",
                 "Add it under 'config'.", type_.range);
    return *value;
  }

  Failure inBody(Diagnostic error) const {
    error.range = type_.range;
    if (error.code == kMissingVariable) error.remedy = "Add that option under 'config'.";
    if (error.code != kCancelled) error.message.insert(0, "In the body of " + quote(type_.text) + ": ");
    return Failure(std::move(error));
  }

  std::string renderText(const std::string& text) const {
    const auto tags = yaml::plainTags(text);
    const auto isScalar = [&](const yaml::PlainTag& tag) {
      return tag.name.empty() || argument(tag.name).isScalar();
    };
    const bool isPlain = tags && std::ranges::all_of(*tags, isScalar);
    const auto valueOf = [&](const yaml::PlainTag& tag) { return pythonStr(argument(tag.name)); };
    try {
      return isPlain ? yaml::Rendering::ofTags(text, *tags, valueOf).text()
                     : surroundings_.render(text, arguments_, surroundings_.folder, included_);
    } catch (const Failure& failure) {
      throw inBody(failure.diagnostic);
    }
  }

  // One that starts with a tag is quoted when Beam writes the body out, and so stays text.
  void renderScalar(Node& node) const {
    if (node.kind != Kind::Text || yaml::findTagOpening(node.text) == std::string_view::npos) return;
    std::string text = renderText(node.text);
    node =
        node.text.starts_with('{') ? Node::ofText(std::move(text)) : yaml::readPlainScalar(std::move(text));
  }

  const Node& type_;
  Node arguments_;
  const Surroundings& surroundings_;
  std::set<std::filesystem::path>& included_;
};

}  // namespace

Node bodyOfUse(const Node& use, const Node& definition, const Surroundings& surroundings,
               std::set<std::filesystem::path>& included) {
  const BodyRenderer renderer(use, surroundings, included);
  renderer.checkArguments(definition);
  return renderer.render(definition.find("body"));
}

}  // namespace tenon
