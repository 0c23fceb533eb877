#include "core/pipeline/editor_data.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "core/pipeline/tree_edit.hpp"

namespace tenon {
namespace {

using yaml::Kind;
using yaml::Node;

constexpr double kFarthest = 10'000'000;

yaml::Path editorPath(std::string key) { return {std::string(kEditorKey), std::move(key)}; }

std::optional<int> readCoordinate(const Node& node) {
  if (node.kind != Kind::Int && node.kind != Kind::Double) return std::nullopt;
  const double value = node.kind == Kind::Int ? static_cast<double>(node.integer) : node.number;
  return std::abs(value) <= kFarthest ? std::optional(static_cast<int>(std::lround(value))) : std::nullopt;
}

std::optional<Position> readPosition(const Node& node) {
  if (node.items.size() != 2) return std::nullopt;
  const auto x = readCoordinate(node.items[0]);
  const auto y = readCoordinate(node.items[1]);
  return x && y ? std::optional(Position{*x, *y}) : std::nullopt;
}

std::unordered_map<std::string, std::size_t> placesByKey(const Node& map) {
  std::unordered_map<std::string, std::size_t> places;
  for (const yaml::Entry& entry : map.entries) places.emplace(entry.key.text, places.size());
  return places;
}

void followRename(Node& name, const Renames& renames) {
  if (const auto found = renames.find(name.text); found != renames.end())
    if (const std::optional<std::string>& newName = found->second) name = Node::ofText(*newName);
}

void renameKeys(Node& map, const Renames& renames) {
  std::unordered_set<std::string> newNames;
  for (const auto& [oldName, newName] : renames)
    if (newName) newNames.insert(*newName);
  std::erase_if(map.entries, [&](const yaml::Entry& entry) {
    const auto found = renames.find(entry.key.text);
    return found == renames.end() ? newNames.contains(entry.key.text) : !found->second;
  });
  for (yaml::Entry& entry : map.entries) followRename(entry.key, renames);
}

void renameInTest(Node& test, const Renames& renames) {
  for (yaml::Entry& list : test.entries) {
    for (Node& item : list.value.items) {
      if (Node* name = item.find("name")) followRename(*name, renames);
      if (list.key.text == "allowed_sources") followRename(item, renames);
    }
  }
}

}  // namespace

std::vector<std::optional<Position>> savedPositions(const Document& document) {
  std::vector<std::optional<Position>> positions(document.steps.size());
  const Node* layout = yaml::findPath(document.root, editorPath("layout"));
  if (layout == nullptr) return positions;
  const auto places = placesByKey(*layout);
  for (StepId step = 0; step < positions.size(); ++step)
    if (const auto found = places.find(document.steps[step].name); found != places.end())
      positions[step] = readPosition(layout->entries[found->second].value);
  return positions;
}

Node& editorData(Node& root) {
  Node& data = growingMap(root, kEditorKey);
  if (data.find("version") == nullptr) data.set("version", Node::ofInt(kEditorVersion), {"layout"});
  return data;
}

void savePositions(Node& root, std::span<const std::pair<std::string, Position>> positions) {
  if (positions.empty()) return;
  Node& layout = growingMap(editorData(root), "layout");
  auto places = placesByKey(layout);
  for (const auto& [name, position] : positions) {
    const auto [place, isNew] = places.emplace(name, places.size());
    if (isNew) layout.entries.push_back({Node::ofText(name), {}});
    Node& value = layout.entries[place->second].value;
    if (readPosition(value) != position)
      value = Node::ofList({Node::ofInt(position.x), Node::ofInt(position.y)});
  }
}

void followRenames(Node& root, const Renames& renames) {
  for (const char* key : {"layout", "expect", kStandInKey})
    if (Node* map = yaml::findPath(root, editorPath(key))) renameKeys(*map, renames);
  if (Node* tests = root.find("tests"))
    for (Node& test : tests->items) renameInTest(test, renames);
}

Node expectationsForCopy(const Document& source, StepId step, const Step& copy) {
  const Node* all = yaml::findPath(source.root, editorPath("expect"));
  const Node* list = all != nullptr ? all->find(source.steps[step].name) : nullptr;
  Node kept{.kind = Kind::List, .style = yaml::Style::Block};
  if (list == nullptr) return kept;
  const auto hasInput = [&](std::string_view alias) {
    return std::ranges::contains(copy.inputs, alias, &Input::alias);
  };
  for (const Node& item : list->kind == Kind::List ? std::span(list->items) : std::span(list, 1)) {
    if (!hasInput(item.textOf("each")) || !hasInput(item.textOf("in"))) continue;
    Node& made = kept.items.emplace_back();
    for (const char* key : {"each", "has", "in"}) made.set(key, Node::ofText(std::string(item.textOf(key))));
    if (const Node* rate = item.find("rate"); rate != nullptr && rate->kind == Kind::Double)
      made.set("rate", Node::ofDouble(rate->number));
  }
  return kept;
}

Node* findExpectations(Node& root, const std::string& step) {
  Node* all = yaml::findPath(root, editorPath("expect"));
  return all != nullptr ? all->find(step) : nullptr;
}

}  // namespace tenon
