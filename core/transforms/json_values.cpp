#include "core/transforms/json_values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/expr/reprs.hpp"
#include "core/ops/json_parts.hpp"
#include "core/pipeline/python_values.hpp"
#include "core/table/spelling.hpp"

namespace tenon {
namespace {

yaml::Node treeOfJson(std::string_view json, TextArena& arena) {
  using yaml::Node;
  if (json == "null") return {};
  if (json == "true" || json == "false") return Node::ofBool(json == "true");
  if (json.starts_with('"')) return Node::ofText(std::string(textOfJson(json, arena)));
  if (!json.starts_with('[') && !json.starts_with('{')) {
    std::int64_t whole = 0;
    if (const auto [end, error] = std::from_chars(json.begin(), json.end(), whole);
        error == std::errc() && end == json.end())
      return Node::ofInt(whole);
    double number = 0;
    std::from_chars(json.begin(), json.end(), number);
    return Node::ofDouble(number);
  }
  Buffer<std::string_view> parts;
  appendJsonParts(json, parts);
  Node tree{.kind = json.starts_with('[') ? yaml::Kind::List : yaml::Kind::Map};
  if (tree.kind == yaml::Kind::List)
    for (const std::string_view item : parts) tree.items.push_back(treeOfJson(item, arena));
  else
    for (std::size_t p = 0; p + 1 < parts.size(); p += 2)
      tree.entries.push_back({treeOfJson(parts[p], arena), treeOfJson(parts[p + 1], arena)});
  return tree;
}

std::string bracketed(const yaml::Node& collection, const std::vector<std::string>& parts) {
  std::string text;
  for (const std::string& part : parts) text += (text.empty() ? "" : ", ") + part;
  return collection.kind == yaml::Kind::List ? '[' + text + ']' : '{' + text + '}';
}

}  // namespace

yaml::Node treeOfCell(const Values& values, std::size_t row) {
  if (values.isNull(row)) return {};
  TextArena arena;
  switch (values.type) {
    case Type::Bool: return yaml::Node::ofBool(values.ints[row] != 0);
    case Type::Int: return yaml::Node::ofInt(values.ints[row]);
    case Type::Double: return yaml::Node::ofDouble(values.doubles[row]);
    case Type::Text: return yaml::Node::ofText(std::string(values.texts[row]));
    default: return treeOfJson(values.texts[row], arena);
  }
}

std::optional<long double> numberIn(const yaml::Node& value) {
  if (value.kind == yaml::Kind::Int) return static_cast<long double>(value.integer);
  return value.kind == yaml::Kind::Double ? std::optional<long double>(value.number) : std::nullopt;
}

std::string comparableForm(const yaml::Node& value) {
  constexpr double kPastIntegers = 0x1p63;
  if (value.kind == yaml::Kind::Double && std::abs(value.number) < kPastIntegers &&
      std::trunc(value.number) == value.number)
    return std::to_string(static_cast<std::int64_t>(value.number));
  if (value.isScalar()) return pythonRepr(value);
  std::vector<std::string> parts;
  for (const yaml::Entry& entry : value.entries)
    if (entry.value.kind != yaml::Kind::Null)
      parts.push_back(pythonRepr(entry.key.text) + ": " + comparableForm(entry.value));
  std::ranges::sort(parts);
  for (const yaml::Node& item : value.items) parts.push_back(comparableForm(item));
  return bracketed(value, parts);
}

std::string pythonRepr(const yaml::Node& value) {
  if (value.kind == yaml::Kind::Text) return pythonRepr(value.text);
  if (value.isScalar()) return pythonStr(value);
  std::vector<std::string> parts;
  for (const yaml::Entry& entry : value.entries)
    parts.push_back(pythonRepr(entry.key) + ": " + pythonRepr(entry.value));
  for (const yaml::Node& item : value.items) parts.push_back(pythonRepr(item));
  return bracketed(value, parts);
}

std::string pythonRepr(std::string_view text) {
  std::string repr;
  expr::appendRepr(repr, text);
  return repr;
}

std::string pythonException(std::string_view type, std::string_view message) {
  return std::string(type) + '(' + pythonRepr(message) + ')';
}

}  // namespace tenon
