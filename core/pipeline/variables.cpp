#include "core/pipeline/variables.hpp"

#include <algorithm>

#include "core/base/wording.hpp"
#include "core/pipeline/editor_data.hpp"
#include "core/pipeline/tree_edit.hpp"
#include "core/pipeline/variable_uses.hpp"
#include "core/yaml/rendering.hpp"
#include "core/yaml/template_tags.hpp"

namespace tenon {
namespace {

constexpr std::string_view kVariablesKey = "variables";

// The lines of `x-tenon`, or the end of the text if there are none.
SourceRange editorLines(std::string_view text) {
  const std::string key = std::string(kEditorKey) + ':';
  const std::size_t found = text.find('\n' + key);
  if (!text.starts_with(key) && found == std::string_view::npos) return {text.size(), text.size()};
  const std::size_t begin = text.starts_with(key) ? 0 : found + 1;
  std::size_t end = begin;
  do {
    end = std::min(text.find('\n', end), text.size() - 1) + 1;
  } while (end < text.size() && std::string_view(" #\r\n").contains(text[end]));
  return {begin, end};
}

Edits saveVariable(const Document& document, const std::string& name,
                   const std::optional<std::string>& value) {
  return editTree(document, [&] {
    yaml::Node root = document.root;
    if (value) {
      if (root.entries.empty()) root = {.kind = yaml::Kind::Map, .style = yaml::Style::Block};
      growingMap(editorData(root), kVariablesKey).set(name, yaml::Node::ofText(*value));
    } else if (yaml::Node* data = root.find(kEditorKey);
               data != nullptr && data->find(kVariablesKey) != nullptr) {
      data->find(kVariablesKey)->erase(name);
      if (data->find(kVariablesKey)->entries.empty()) data->erase(kVariablesKey);
    }
    return root;
  });
}

}  // namespace

Result<VariableValues> savedVariables(const std::string& text) {
  Result<yaml::Node> root = yaml::parse(text);
  const SourceRange lines = root ? SourceRange() : editorLines(text);
  if (!root) root = yaml::parse(std::string_view(text).substr(lines.begin, lines.end - lines.begin));
  const auto inText = [&](Diagnostic error) {
    error.range = {lines.begin + error.range.begin, lines.begin + error.range.end};
    return std::unexpected(std::move(error));
  };
  if (!root) return inText(root.error());

  VariableValues values;
  const yaml::Node* map = yaml::findPath(*root, {std::string(kEditorKey), std::string(kVariablesKey)});
  if (map == nullptr || map->kind == yaml::Kind::Null) return values;
  const auto malformed = [&](const yaml::Node& node) {
    return inText({.code = "bad-structure",
                   .range = node.range,
                   .message = "'variables' must give each name one text, with no Jinja tag in it.",
                   .remedy = "Write each as in 'year: 2024'. Put a list in quotes."});
  };
  if (map->kind != yaml::Kind::Map) return malformed(*map);
  for (const yaml::Entry& entry : map->entries) {
    if (!entry.value.isScalar() || entry.value.templated) return malformed(entry.value);
    values[entry.key.text] = entry.value.text;
  }
  return values;
}

std::vector<Variable> listVariables(const Document& document) {
  std::vector<Variable> variables = usedVariables(document.text);
  VariableValues saved = savedVariables(document.text).value_or(VariableValues());
  for (Variable& variable : variables)
    if (auto value = saved.extract(variable.name)) variable.saved = std::move(value.mapped());
  for (const auto& [name, value] : saved) variables.push_back({name, value});
  return variables;
}

Edits setVariable(const Document& document, const std::string& name,
                  const std::optional<std::string>& value) {
  if (value && !yaml::isVariableName(name))
    return std::unexpected(Diagnostic{.code = "bad-name",
                                      .message = quote(name) + " cannot be the name of a variable.",
                                      .remedy = "Use letters, digits and '_', and no word of Jinja's own."});
  const std::string& text = document.text;
  const SharedDocument written = readDocument(text);
  if (Edits edits = saveVariable(*written, name, value); edits || yaml::templateTags(text).empty())
    return edits;

  const auto [begin, end] = editorLines(text);
  Edits edits = saveVariable(*readDocument(text.substr(begin, end - begin)), name, value);
  if (!edits) return edits;
  for (TextEdit& edit : *edits) edit.range = {begin + edit.range.begin, begin + edit.range.end};
  if (begin == end && !edits->empty() && !text.ends_with('\n')) edits->front().text.insert(0, "\n");
  return edits;
}

Diagnostic missingVariable(const std::string& name, SourceRange use) {
  return {.code = std::string(kMissingVariable),
          .range = use,
          .message = "The variable " + quote(name) + " has no value.",
          .remedy = "Give it one with --var " + printable(name) +
                    "=VALUE, or in the Variables panel, which saves it under 'x-tenon: variables:'."};
}

}  // namespace tenon
