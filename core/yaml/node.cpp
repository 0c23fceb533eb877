#include "core/yaml/node.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <unordered_map>
#include <utility>

namespace tenon::yaml {
namespace {

// YAML 1.1 takes a number without a point for an integer, or for text if it has an exponent.
std::string spellDouble(double value) {
  if (std::isnan(value)) return ".nan";
  if (std::isinf(value)) return value < 0 ? "-.inf" : ".inf";
  std::array<char, 32> digits{};
  std::string text(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
  if (!text.contains('.')) text.insert(std::min(text.find('e'), text.size()), ".0");
  return text;
}

bool sameEntry(const Entry& a, const Entry& b) {
  return sameValue(a.key, b.key) && sameValue(a.value, b.value);
}

bool sameEntriesInAnyOrder(const Node& a, const Node& b) {
  std::unordered_map<std::string_view, const Entry*> byKey;
  for (const Entry& entry : a.entries) byKey.emplace(entry.key.text, &entry);
  return a.entries.size() == b.entries.size() && std::ranges::all_of(b.entries, [&](const Entry& entry) {
           const auto other = byKey.find(entry.key.text);
           return other != byKey.end() && sameEntry(*other->second, entry);
         });
}

}  // namespace

Node Node::ofText(std::string text) { return {.kind = Kind::Text, .text = std::move(text)}; }

Node Node::ofBool(bool value) {
  return {.kind = Kind::Bool, .text = value ? "true" : "false", .integer = value ? 1 : 0};
}

Node Node::ofInt(std::int64_t value) {
  return {.kind = Kind::Int, .text = std::to_string(value), .integer = value};
}

Node Node::ofDouble(double value) {
  return {.kind = Kind::Double, .text = spellDouble(value), .number = value};
}

Node Node::ofList(std::vector<Node> items) { return {.kind = Kind::List, .items = std::move(items)}; }

Node Node::ofMap(std::vector<std::pair<std::string, Node>> entries) {
  Node map{.kind = Kind::Map};
  for (auto& [key, value] : entries) map.entries.push_back({ofText(std::move(key)), std::move(value)});
  return map;
}

const Node* Node::find(std::string_view key) const {
  const auto found = std::ranges::find_if(entries, [&](const Entry& entry) { return entry.key.text == key; });
  return found == entries.end() ? nullptr : &found->value;
}

Node* Node::find(std::string_view key) { return const_cast<Node*>(std::as_const(*this).find(key)); }

std::string_view Node::textOf(std::string_view key) const {
  const Node* value = find(key);
  if (value == nullptr || !value->isScalar() || value->kind == Kind::Null) return {};
  return value->text;
}

Node& Node::set(std::string_view key, Node value, std::initializer_list<std::string_view> before) {
  if (kind != Kind::Map) *this = ofMap({});
  if (Node* old = find(key)) return *old = std::move(value);
  const auto place = std::ranges::find_if(
      entries, [&](const Entry& entry) { return std::ranges::contains(before, entry.key.text); });
  return entries.insert(place, {ofText(std::string(key)), std::move(value)})->value;
}

void Node::erase(std::string_view key) {
  std::erase_if(entries, [&](const Entry& entry) { return entry.key.text == key; });
}

const Node* findPath(const Node& root, const Path& path) {
  const Node* node = &root;
  for (const auto& part : path) {
    if (const auto* index = std::get_if<std::size_t>(&part))
      node = *index < node->items.size() ? &node->items[*index] : nullptr;
    else
      node = node->find(std::get<std::string>(part));
    if (node == nullptr) break;
  }
  return node;
}

Node* findPath(Node& root, const Path& path) {
  return const_cast<Node*>(findPath(std::as_const(root), path));
}

bool sameValue(const Node& a, const Node& b) {
  if (a.kind != b.kind) return false;
  switch (a.kind) {
    case Kind::Null: return true;
    case Kind::Bool:
    case Kind::Int: return a.integer == b.integer;
    case Kind::Double: return a.number == b.number || (std::isnan(a.number) && std::isnan(b.number));
    case Kind::Text: return a.text == b.text && a.templated == b.templated;
    case Kind::List: return std::ranges::equal(a.items, b.items, sameValue);
    case Kind::Map:
      if (a.merge.empty() && b.merge.empty()) return std::ranges::equal(a.entries, b.entries, sameEntry);
      return sameEntriesInAnyOrder(a, b);
  }
  std::unreachable();
}

}  // namespace tenon::yaml
