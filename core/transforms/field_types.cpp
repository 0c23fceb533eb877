#include "core/transforms/field_types.hpp"

#include <algorithm>
#include <array>

#include "core/base/wording.hpp"

namespace tenon {
namespace {

struct TypeWord {
  std::string_view word;
  Type type;
  Detail::Form form = Detail::Form::Plain;
};

constexpr auto kTypeWords = std::to_array<TypeWord>({{"string", Type::Text},
                                                     {"integer", Type::Int},
                                                     {"number", Type::Double},
                                                     {"boolean", Type::Bool},
                                                     {"array", Type::Nested, Detail::Form::List},
                                                     {"object", Type::Nested, Detail::Form::Row}});

// In the order of Detail::Form.
constexpr auto kFormWords = std::to_array<std::string_view>(
    {"", "", "", "date", "time", "local-timestamp", "timestamp", "decimal", "unsigned", "bytes"});

Diagnostic unknownWord(const yaml::Node& node, const std::string& kind, std::vector<std::string> words) {
  std::erase(words, "");
  return {.code = "bad-option",
          .range = node.range,
          .message = quote(node.text) + " is no " + kind + ".",
          .remedy = suggestName(node.text, words)};
}

int digitCount(const yaml::Node& node, std::string_view key) {
  constexpr std::int64_t kMostDigits = 76;
  const yaml::Node* count = node.find(key);
  return count != nullptr ? static_cast<int>(std::clamp<std::int64_t>(count->integer, 0, kMostDigits)) : 0;
}

Result<void> readParts(Field& field, const yaml::Node& node) {
  std::vector<std::pair<std::string, const yaml::Node*>> parts;
  if (const yaml::Node* items = node.find("items"))
    parts.emplace_back(
        node.find("format") != nullptr && node.find("format")->text == "map" ? kMapItem : "item", items);
  else if (const yaml::Node* properties = node.find("properties"))
    for (const yaml::Entry& entry : properties->entries) parts.emplace_back(entry.key.text, &entry.value);
  for (const auto& [name, type] : parts) {
    Result<Field> part = readFieldType(name, *type);
    if (!part) return std::unexpected(part.error());
    field.detail.parts.push_back(*std::move(part));
  }
  if (parts.empty()) field.detail = {};
  return {};
}

}  // namespace

Result<Field> readFieldType(std::string name, const yaml::Node& node) {
  const yaml::Node& word = node.find("type") != nullptr ? *node.find("type") : node;
  const auto* known = std::ranges::find(kTypeWords, word.text, &TypeWord::word);
  if (known == kTypeWords.end()) {
    std::vector<std::string> words;
    for (const TypeWord& each : kTypeWords) words.emplace_back(each.word);
    return std::unexpected(unknownWord(word, "type", words));
  }
  Field field{std::move(name), known->type, {known->form}};
  if (field.type == Type::Nested) return readParts(field, node).transform([&] { return field; });
  if (const yaml::Node* format = node.find("format")) {
    const auto* form = std::ranges::find(kFormWords, format->text);
    if (form == kFormWords.end())
      return std::unexpected(unknownWord(*format, "format", {kFormWords.begin(), kFormWords.end()}));
    field.detail = {static_cast<Detail::Form>(form - kFormWords.begin()), digitCount(node, "precision"),
                    digitCount(node, "scale")};
  }
  return field;
}

yaml::Node fieldTypeAsYaml(const Field& field) {
  using yaml::Node;
  const Detail& detail = field.detail;
  if (field.type == Type::TextList)
    return fieldTypeAsYaml(
        {field.name, Type::Nested, {.form = Detail::Form::List, .parts = {{"item", Type::Text}}}});
  Node word =
      Node::ofText(field.type != Type::Nested ? std::string(outputTypeWord(field.type).value_or("string"))
                   : detail.form == Detail::Form::List ? "array"
                                                       : "object");
  if (detail.form == Detail::Form::Plain) return word;
  Node map = Node::ofMap({{"type", std::move(word)}});
  if (detail.form == Detail::Form::List) {
    if (detail.parts[0].name == kMapItem) map.set("format", Node::ofText("map"));
    map.set("items", fieldTypeAsYaml(detail.parts[0]));
  } else if (detail.form == Detail::Form::Row) {
    Node& properties = map.set("properties", Node::ofMap({}));
    for (const Field& part : detail.parts) properties.set(part.name, fieldTypeAsYaml(part));
  } else {
    map.set("format", Node::ofText(std::string(kFormWords[std::to_underlying(detail.form)])));
    if (detail.precision > 0) map.set("precision", Node::ofInt(detail.precision));
    if (detail.scale > 0) map.set("scale", Node::ofInt(detail.scale));
  }
  return map;
}

}  // namespace tenon
