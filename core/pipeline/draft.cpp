#include "core/pipeline/draft.hpp"

#include <algorithm>

#include "core/pipeline/editor_data.hpp"
#include "core/pipeline/scope_writer.hpp"
#include "core/pipeline/tree_edit.hpp"

namespace tenon {
namespace {

// What an edit did to the steps, found by walking the draft beside the graph that its tree reads as.
struct Outcome {
  void compare(std::size_t draftScope, std::size_t resultScope) {
    const DraftScope& scope = draft.scope(draftScope);
    const Scope& written = result.scopes[resultScope];
    if (written.chained && !scope.chained && !written.members.empty())
      refuseEdit("composite-border", "Beam chains the steps of a composite when none of them names an input.",
                 "Leave one of its steps connected, or remove the composite's input in the YAML text.");
    for (std::size_t i = 0; i < scope.order.size(); ++i) {
      const DraftMember& member = scope.members[scope.order[i]];
      const Member& now = written.members[i];
      if (member.original != nullptr && member.original->scope && now.scope)
        compare(*member.original->scope, *now.scope);
      if (!now.step) continue;
      const std::string& name = result.steps[*now.step].name;
      if (member.original != nullptr && member.original->step) newNames[*member.original->step] = name;
      if (member.position) placed.emplace_back(name, *member.position);
      if (member.copied != nullptr && member.copied->step)
        expected.emplace_back(
            name, expectationsForCopy(*member.copiedFrom, *member.copied->step, result.steps[*now.step]));
    }
  }

  Draft& draft;
  const Document& result;
  std::vector<std::optional<std::string>> newNames;
  std::vector<std::pair<std::string, Position>> placed = {};
  std::vector<std::pair<std::string, yaml::Node>> expected = {};
};

}  // namespace

Draft::Draft(const Document& document)
    : document_(document), root_(document.root), names_(document), scopes_(document.scopes.size()) {
  for (std::size_t index = 0; index < scopes_.size(); ++index) {
    const Scope& original = document.scopes[index];
    scopes_[index].outputs = original.outputs;
    scopes_[index].chained = original.chained;
    for (const Member& member : original.members) add(index, member);
  }
}

yaml::Node& Draft::scopeNode(std::size_t scope) {
  const std::optional<Place> parent = document_.scopes[scope].parent;
  if (parent) return member(*parent).node;
  if (root_.entries.empty()) root_ = {.kind = yaml::Kind::Map, .style = yaml::Style::Block};
  return growingMap(root_, "pipeline");
}

Place Draft::add(std::size_t scope, const Member& original) {
  yaml::Node* node = scopeNode(scope).find(sectionKey(original.section));
  if (const auto* index = std::get_if<std::size_t>(&original.path.back())) node = &node->items[*index];
  return add(scope, DraftMember{.node = std::move(*node),
                                .inputs = original.inputs,
                                .section = original.section,
                                .original = &original});
}

Place Draft::add(std::size_t scope, DraftMember member, std::optional<std::size_t> before) {
  auto& [members, order, outputs, chained, mayStayChain] = scopes_[scope];
  order.insert(before ? std::ranges::find(order, *before) : order.end(), members.size());
  members.push_back(std::move(member));
  return {scope, members.size() - 1};
}

bool Draft::isRemoved(std::size_t scope) {
  const std::optional<Place> parent = document_.scopes[scope].parent;
  return parent && (member(*parent).removed || isRemoved(parent->scope));
}

yaml::Node Draft::finish() {
  MaskedTexts texts;
  for (std::size_t scope = scopes_.size(); scope-- > 0;)
    if (!isRemoved(scope)) writeScope(*this, scope, texts);
  return withEditorData(readTree(std::move(root_)));
}

yaml::Node Draft::withEditorData(std::unique_ptr<Document> result) {
  Outcome outcome{*this, *result, std::vector<std::optional<std::string>>(document_.steps.size())};
  outcome.compare(0, 0);
  const std::vector<Position> before =
      outcome.placed.empty() ? std::vector<Position>() : stepPositions(document_);
  Renames renames;
  std::vector<std::pair<std::string, Position>> positions;
  for (StepId step = 0; step < document_.steps.size(); ++step) {
    const std::optional<std::string>& name = outcome.newNames[step];
    if (name != document_.steps[step].name) renames.emplace(document_.steps[step].name, name);
    if (name && !before.empty()) positions.emplace_back(*name, before[step]);
  }
  positions.append_range(outcome.placed);
  yaml::Node root = std::move(result->root);
  followRenames(root, renames);
  savePositions(root, positions);
  for (auto& [name, list] : outcome.expected)
    if (!list.items.empty()) growingMap(editorData(root), "expect").set(name, std::move(list));
  return root;
}

Edits editGraph(const Document& document, const std::function<void(Draft&)>& change) {
  return editTree(document, [&] {
    Draft draft(document);
    change(draft);
    return draft.finish();
  });
}

}  // namespace tenon
