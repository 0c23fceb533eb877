#include "core/transforms/json_schema.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/wording.hpp"
#include "core/pipeline/python_values.hpp"
#include "core/transforms/json_values.hpp"

namespace tenon {
namespace {

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::contains(words, word);
}

bool isWellFormed(const std::string& keyword, const yaml::Node& value) {
  using yaml::Kind;
  if (keyword == "multipleOf") return numberIn(value) > 0;
  if (isOneOf(keyword, {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength",
                        "maxLength", "minItems", "maxItems"}))
    return numberIn(value).has_value();
  if (isOneOf(keyword, {"enum", "required", "allOf", "anyOf", "oneOf"})) return value.kind == Kind::List;
  if (isOneOf(keyword, {"items", "additionalProperties", "not"}))
    return value.kind == Kind::Map || value.kind == Kind::Bool;
  return keyword == "properties" ? value.kind == Kind::Map : keyword != "pattern" || value.kind == Kind::Text;
}

std::string reprList(std::span<const yaml::Node> values) {
  std::string text;
  for (const yaml::Node& value : values) text += (text.empty() ? "" : ", ") + pythonRepr(value);
  return text;
}

bool isMultiple(const yaml::Node& value, const yaml::Node& unit) {
  if (unit.kind == yaml::Kind::Int) return std::fmod(numberIn(value).value(), numberIn(unit).value()) == 0;
  const double times = static_cast<double>(numberIn(value).value()) / unit.number;
  return std::trunc(times) == times;
}

std::optional<std::string> faultOfNumber(const yaml::Entry& rule, const yaml::Node& value) {
  const std::string& keyword = rule.key.text;
  const auto number = numberIn(value);
  const auto limit = numberIn(rule.value);
  const char* fault =
      keyword == "minimum" && number < limit             ? " is less than the minimum of "
      : keyword == "maximum" && number > limit           ? " is greater than the maximum of "
      : keyword == "exclusiveMinimum" && number <= limit ? " is less than or equal to the minimum of "
      : keyword == "exclusiveMaximum" && number >= limit ? " is greater than or equal to the maximum of "
      : keyword == "multipleOf" && !isMultiple(value, rule.value) ? " is not a multiple of "
                                                                  : nullptr;
  return fault != nullptr ? std::optional(pythonRepr(value) + fault + pythonRepr(rule.value)) : std::nullopt;
}

// For the keywords that start with `min` or `max`.
std::optional<std::string> faultOfLength(const yaml::Entry& rule, const yaml::Node& value,
                                         std::size_t length) {
  const long double limit = numberIn(rule.value).value();
  if (rule.key.text.starts_with("min") && length < limit)
    return pythonRepr(value) + (limit == 1 ? " should be non-empty" : " is too short");
  if (rule.key.text.starts_with("max") && length > limit)
    return pythonRepr(value) + (limit == 0 ? " is expected to be empty" : " is too long");
  return std::nullopt;
}

}  // namespace

std::span<const yaml::Node> typeWordsOf(const yaml::Node& schema) {
  const yaml::Node* type = schema.find("type");
  if (type == nullptr) return {};
  return type->isScalar() ? std::span(type, 1) : std::span(type->items);
}

JsonSchema::JsonSchema(yaml::Node schema) : schema_(std::move(schema)) { prepare(schema_); }

void JsonSchema::prepare(const yaml::Node& schema) {
  if (schema.kind != yaml::Kind::Map && schema.kind != yaml::Kind::Bool) malformed_ = schema;
  for (const yaml::Node& word : typeWordsOf(schema))
    if (!isOneOf(word.text, {"null", "boolean", "integer", "number", "string", "array", "object"}))
      malformed_ = word;
  for (const auto& [key, value, merged] : schema.entries) {
    if (isOneOf(key.text,
                {"$ref", "$dynamicRef", "if", "contains", "prefixItems", "patternProperties", "propertyNames",
                 "minProperties", "maxProperties", "dependencies", "dependentRequired", "dependentSchemas",
                 "unevaluatedItems", "unevaluatedProperties"})) {
      unsupported_ = key;
    } else if (!isWellFormed(key.text, value)) {
      malformed_ = key;
    } else if (isOneOf(key.text, {"items", "additionalProperties", "not"})) {
      prepare(value);
    } else if (isOneOf(key.text, {"properties", "allOf", "anyOf", "oneOf"})) {
      for (const yaml::Entry& property : value.entries) prepare(property.value);
      for (const yaml::Node& choice : value.items) prepare(choice);
    } else if (key.text == "pattern") {
      if (auto search = Expression::compileCondition("re.search(" + pythonRepr(value) + ", text) is not None",
                                                     {{"text"}}))
        patterns_.emplace(value.text, *std::move(search));
      else
        unsupported_ = value;
    }
  }
}

JsonSchema::Fault JsonSchema::faultOf(const yaml::Node& schema, const yaml::Node& value) const {
  if (schema.kind == yaml::Kind::Bool && schema.integer == 0)
    return "False schema does not allow " + pythonRepr(value);
  const auto isOfType = [&](const yaml::Node& word) { return isOfJsonType(value, word.text); };
  for (const yaml::Entry& rule : schema.entries) {
    if (rule.key.text == "type" && std::ranges::none_of(typeWordsOf(schema), isOfType))
      return pythonRepr(value) + " is not of type " + reprList(typeWordsOf(schema));
    if (Fault fault = faultOfAny(rule, value)) return fault;
    if (Fault fault = value.kind == yaml::Kind::Map    ? faultOfRow(schema, rule, value)
                      : value.kind == yaml::Kind::List ? faultOfList(rule, value)
                      : value.kind == yaml::Kind::Text ? faultOfText(rule, value)
                      : numberIn(value)                ? faultOfNumber(rule, value)
                                                       : std::nullopt)
      return fault;
  }
  return std::nullopt;
}

JsonSchema::Fault JsonSchema::faultOfAny(const yaml::Entry& rule, const yaml::Node& value) const {
  const std::string_view keyword = rule.key.text;
  if (keyword == "enum" && !std::ranges::contains(rule.value.items, comparableForm(value), comparableForm))
    return pythonRepr(value) + " is not one of " + pythonRepr(rule.value);
  if (keyword == "const" && comparableForm(value) != comparableForm(rule.value))
    return pythonRepr(rule.value) + " was expected";
  if (keyword == "not" && !faultOf(rule.value, value))
    return pythonRepr(value) + " should not be valid under " + pythonRepr(rule.value);
  if (!isOneOf(keyword, {"allOf", "anyOf", "oneOf"})) return std::nullopt;

  std::vector<yaml::Node> met;
  for (const yaml::Node& choice : rule.value.items) {
    Fault fault = faultOf(choice, value);
    if (fault && keyword == "allOf") return fault;
    if (!fault) met.push_back(choice);
  }
  if (met.empty() && keyword != "allOf")
    return pythonRepr(value) + " is not valid under any of the given schemas";
  if (met.size() < 2 || keyword != "oneOf") return std::nullopt;
  std::ranges::rotate(met, met.begin() + 1);
  return pythonRepr(value) + " is valid under each of " + reprList(met);
}

JsonSchema::Fault JsonSchema::faultOfText(const yaml::Entry& rule, const yaml::Node& value) const {
  if (isOneOf(rule.key.text, {"minLength", "maxLength"}))
    return faultOfLength(rule, value, characterCount(value.text));
  if (rule.key.text != "pattern") return std::nullopt;
  Values text(Type::Text, 1);
  text.texts[0] = text.addArena().copy(value.text);
  if (patterns_.at(rule.value.text).evaluateCondition({1, {Column(std::move(text))}}).values->ints[0] != 0)
    return std::nullopt;
  return pythonRepr(value) + " does not match " + pythonRepr(rule.value);
}

JsonSchema::Fault JsonSchema::faultOfList(const yaml::Entry& rule, const yaml::Node& value) const {
  if (isOneOf(rule.key.text, {"minItems", "maxItems"})) return faultOfLength(rule, value, value.items.size());
  if (rule.key.text == "items")
    for (const yaml::Node& item : value.items)
      if (Fault fault = faultOf(rule.value, item)) return fault;
  if (rule.key.text != "uniqueItems" || rule.value.integer == 0) return std::nullopt;
  std::set<std::string> seen;
  for (const yaml::Node& item : value.items)
    if (!seen.insert(comparableForm(item)).second) return pythonRepr(value) + " has non-unique elements";
  return std::nullopt;
}

JsonSchema::Fault JsonSchema::faultOfRow(const yaml::Node& schema, const yaml::Entry& rule,
                                         const yaml::Node& value) const {
  if (rule.key.text == "required")
    for (const yaml::Node& name : rule.value.items)
      if (value.find(name.text) == nullptr) return pythonRepr(name.text) + " is a required property";
  if (rule.key.text == "properties")
    for (const yaml::Entry& property : rule.value.entries)
      if (const yaml::Node* part = value.find(property.key.text))
        if (Fault fault = faultOf(property.value, *part)) return fault;
  if (rule.key.text != "additionalProperties") return std::nullopt;

  std::vector<yaml::Node> others;
  for (const yaml::Entry& part : value.entries) {
    if (yaml::findPath(schema, {"properties", part.key.text}) != nullptr) continue;
    Fault fault = faultOf(rule.value, part.value);
    if (fault && rule.value.kind == yaml::Kind::Map) return fault;
    if (fault) others.push_back(part.key);
  }
  if (others.empty()) return std::nullopt;
  std::ranges::sort(others, {}, &yaml::Node::text);
  return "Additional properties are not allowed (" + reprList(others) +
         (others.size() == 1 ? " was" : " were") + " unexpected)";
}

}  // namespace tenon
