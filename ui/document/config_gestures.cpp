#include "ui/document/config_gestures.hpp"

#include <algorithm>

#include "core/base/free_name.hpp"
#include "core/expr/expression.hpp"
#include "core/pipeline/variables.hpp"
#include "core/transforms/beam_catalogue.hpp"
#include "core/yaml/rendering.hpp"
#include "core/yaml/template_tags.hpp"
#include "ui/document/text.hpp"

namespace tenon::ui {
namespace {

using yaml::Node;

std::optional<Node> textUnlessEmpty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(Node::ofText(text));
}

/// Beam guesses a computed field's type from its code and forces the guess on the values, so we state it.
std::optional<Node> outputTypeOf(const std::string& text, const Schema& input) {
  const auto expression = Expression::compile(text, input);
  if (!expression || expression->asField()) return std::nullopt;
  const auto word = outputTypeWord(expression->type());
  if (!word) return std::nullopt;
  const Node type = Node::ofText(std::string(*word));
  return expression->mayBeNull() ? Node::ofMap({{"type", type}, {"nullable", Node::ofBool(true)}}) : type;
}

Node fieldValue(const Node& old, const std::string& expression, const Schema& input) {
  Node field = old.kind == yaml::Kind::Map ? old : Node::ofMap({});
  field.set("expression", Node::ofText(expression));
  if (auto type = outputTypeOf(expression, input))
    field.set("output_type", *std::move(type));
  else if (yaml::templateTags(expression).empty())
    field.erase("output_type");
  return field.entries.size() == 1 ? Node::ofText(expression) : field;
}

/// Typed text stays text, except for tags that the pipeline has already, or that name one of its variables.
std::optional<Node> keepingTags(const Document& document, std::optional<Node> value) {
  const auto textOf = [](std::string_view text, SourceRange tag) {
    return text.substr(tag.begin, tag.end - tag.begin);
  };
  const auto isKnown = [&](std::string_view text, SourceRange tag) {
    if (const auto plain = yaml::plainTag(text, tag))
      return std::ranges::contains(listVariables(document), plain->name, &Variable::name);
    return std::ranges::any_of(yaml::templateTags(document.text), [&](SourceRange own) {
      return textOf(document.text, own) == textOf(text, tag);
    });
  };
  const auto mark = [&](Node& node) {
    if (node.kind != yaml::Kind::Text || node.range != SourceRange()) return;
    const auto tags = yaml::templateTags(node.text);
    node.templated =
        !tags.empty() && std::ranges::all_of(tags, std::bind_front(isKnown, std::string_view(node.text)));
    // A space at the end would put it in quotes for good, and a quote in the variable's value could end
    // those.
    if (node.templated) node.text.erase(node.text.find_last_not_of(' ') + 1);
  };
  if (value) yaml::forEachNode(*value, mark);
  return value;
}

void ensureLanguage(Draft& draft, const std::string& name) {
  const Step& step = draft.step(name);
  const TransformSpec* spec = describeType(step.type);
  const auto language = std::ranges::find(spec->params, ParamKind::Language, &ParamSpec::kind);
  if (language != spec->params.end() && step.config->find(language->key) == nullptr)
    draft.apply(setConfig(draft.document(), draft.id(name), {language->key}, Node::ofText("python")));
}

}  // namespace

std::string expressionText(const Node* node) {
  if (node != nullptr && node->kind == yaml::Kind::Map) node = node->find("expression");
  return node != nullptr ? node->text : "";
}

bool isFunction(const Node* node) {
  return node != nullptr && (node->find("callable") != nullptr || node->find("path") != nullptr);
}

std::vector<std::string> namesIn(const Node* node) {
  if (node == nullptr || node->kind == yaml::Kind::Null) return {};
  if (node->isScalar()) return {node->text};
  std::vector<std::string> names;
  names.reserve(node->items.size());
  for (const Node& item : node->items) names.push_back(item.text);
  return names;
}

std::string flowText(const Node& node) {
  if (node.kind == yaml::Kind::Null) return "null";
  if (node.isScalar()) return node.kind == yaml::Kind::Text ? yaml::scalar(node.text) : node.text;
  std::string parts;
  const auto add = [&](const std::string& part) { parts += (parts.empty() ? "" : ", ") + part; };
  for (const Node& item : node.items) add(flowText(item));
  for (const yaml::Entry& entry : node.entries) add(flowText(entry.key) + ": " + flowText(entry.value));
  return node.kind == yaml::Kind::List ? "[" + parts + "]" : "{" + parts + "}";
}

Aggregation aggregationOf(const yaml::Entry& entry) {
  if (entry.value.isScalar()) return {.function = entry.value.text, .value = entry.key.text};
  const Node* function = entry.value.find("fn");
  if (function != nullptr && !function->isScalar()) function = function->find("type");
  const Node* value = entry.value.find("value");
  return {.function = function != nullptr ? function->text : "",
          .value = value != nullptr ? expressionText(value) : entry.key.text};
}

const Node* ConfigGestures::value() const {
  const Step* step = document_.step(step_);
  return step != nullptr ? step->config->find(param_.key) : nullptr;
}

std::span<const yaml::Entry> ConfigGestures::entries() const {
  const Node* map = value();
  return map != nullptr ? map->entries : std::span<const yaml::Entry>();
}

Outcome ConfigGestures::set(const std::optional<Node>& value, const std::optional<std::string>& typedIn) {
  const auto write = [&](Draft& draft) {
    ensureLanguage(draft, step_);
    draft.apply(
        setConfig(draft.document(), draft.id(step_), {param_.key}, keepingTags(draft.document(), value)));
  };
  return document_.edit(tr("Change %1").arg(toQt(step_)), write,
                        typedIn ? toQt(step_ + '\n' + param_.key + '\n' + *typedIn) : QString());
}

Outcome ConfigGestures::typeText(const std::string& text) { return set(textUnlessEmpty(text), ""); }

Outcome ConfigGestures::typeExpression(const std::string& text) {
  const Node* old = value();
  if (old == nullptr || old->find("expression") == nullptr) return typeText(text);
  Node map = *old;
  map.set("expression", Node::ofText(text));
  return set(map, "");
}

Outcome ConfigGestures::typeYaml(const std::string& text) {
  return yaml::parse(text).and_then([&](const Node& node) {
    return set(node.kind == yaml::Kind::Null ? std::nullopt : std::optional(node), "");
  });
}

Outcome ConfigGestures::choose(const std::string& choice) {
  return set(choice == param_.choices.front() && !param_.required ? std::nullopt : textUnlessEmpty(choice));
}

Outcome ConfigGestures::chooseFile(const std::filesystem::path& file) {
  return set(Node::ofText(Draft(document_.snapshot(), {.folder = document_.folder()}).dataPath(file)));
}

Outcome ConfigGestures::setFlag(bool on) {
  return set(on == param_.onByDefault ? std::nullopt : std::optional(Node::ofBool(on)));
}

Outcome ConfigGestures::setColumns(const std::vector<std::string>& names) {
  if (names.empty() && !param_.required) return set(std::nullopt);
  Node list = Node::ofList({});
  for (const std::string& name : names) list.items.push_back(Node::ofText(name));
  return set(list);
}

Outcome ConfigGestures::typePart(yaml::Path path, const std::optional<Node>& value) {
  path.insert(path.begin(), param_.key);
  QString mergeKey = toQt(step_);
  for (const auto& part : path) mergeKey += '\n' + toQt(std::get<std::string>(part));
  const auto write = [&](Draft& draft) {
    draft.apply(setConfig(draft.document(), draft.id(step_), path, keepingTags(draft.document(), value)));
  };
  return document_.edit(tr("Change %1").arg(toQt(step_)), write, mergeKey);
}

Outcome ConfigGestures::addFunction(const std::string& name) {
  return addEntry(name, Node::ofMap({{"callable", Node::ofText(std::string(kBlankFunction))}}));
}

Outcome ConfigGestures::addEntry(const std::string& name, Node entry) {
  Node map = entries().empty() ? Node::ofMap({}) : *value();
  const std::string free =
      firstFreeName(name, [&](const std::string& key) { return map.find(key) != nullptr; });
  map.set(free, std::move(entry));
  return set(map);
}

Outcome ConfigGestures::changeEntry(std::size_t index, const std::function<void(Node&, yaml::Entry&)>& change,
                                    const std::optional<std::string>& typedIn) {
  if (index >= entries().size()) return {};  // A row that has gone may still lose its focus.
  Node map = *value();
  change(map, map.entries[index]);
  return set(map, typedIn);
}

Outcome ConfigGestures::addField(const std::string& name, const std::string& expression,
                                 const Schema& input) {
  return addEntry(name, fieldValue({}, expression, input));
}

Outcome ConfigGestures::typeField(std::size_t index, const std::string& expression, const Schema& input) {
  return changeEntry(
      index, [&](Node&, yaml::Entry& entry) { entry.value = fieldValue(entry.value, expression, input); },
      std::to_string(index));
}

Outcome ConfigGestures::addAggregation(const std::string& column, const Schema& input) {
  const auto field = findField(input, column);
  const std::string function = field && isNumber(input[*field].type) ? "sum" : "count";
  return addEntry(column + "_" + function, Node::ofMap({{"value", Node::ofText(fieldReference(column))},
                                                        {"fn", Node::ofText(function)}}));
}

Outcome ConfigGestures::setAggregation(std::size_t index, const Aggregation& aggregation) {
  const auto change = [&](const Node& map, yaml::Entry& entry) {
    // A name like `price_sum` would be false of another function.
    const std::string suffix = "_" + aggregationOf(entry).function;
    if (const std::string& name = entry.key.text;
        name.ends_with(suffix) && entry.value.find("value") != nullptr) {
      const std::string renamed = name.substr(0, name.size() - suffix.size()) + "_" + aggregation.function;
      if (map.find(renamed) == nullptr) entry.key = Node::ofText(renamed);
    }
    if (entry.value.kind != yaml::Kind::Map) entry.value = Node::ofMap({});
    const bool keepsFunction = aggregationOf(entry).function == aggregation.function;  // It may have options.
    if (!isFunction(entry.value.find("value"))) entry.value.set("value", Node::ofText(aggregation.value));
    if (!keepsFunction) entry.value.set("fn", Node::ofText(aggregation.function));
  };
  return changeEntry(index, change, std::to_string(index) + aggregation.function);
}

Outcome ConfigGestures::renameEntry(std::size_t index, const std::string& name) {
  if (index < entries().size() && entries()[index].key.text == name) return {};
  if (name.empty() || (!entries().empty() && value()->find(name) != nullptr)) {
    const QString reason =
        name.empty() ? tr("A field needs a name.") : tr("There is already a field '%1'.").arg(toQt(name));
    return std::unexpected(Diagnostic{.code = "refused", .message = reason.toStdString()});
  }
  return changeEntry(index, [&](Node&, yaml::Entry& entry) {
    // An aggregation without a `value` reads the field of its own name, which must not change with it.
    if (param_.kind == ParamKind::Aggregations && entry.value.find("value") == nullptr) {
      if (entry.value.isScalar()) entry.value = Node::ofMap({{"fn", entry.value}});
      entry.value.set("value", Node::ofText(fieldReference(entry.key.text)));
    }
    entry.key = Node::ofText(name);
  });
}

Outcome ConfigGestures::removeEntry(std::size_t index) {
  return changeEntry(index, [](Node& map, yaml::Entry& entry) { map.erase(std::string(entry.key.text)); });
}

}  // namespace tenon::ui
