#include "core/pipeline/variables.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "core/base/wording.hpp"
#include "core/pipeline/editor_data.hpp"
#include "core/pipeline/tree_edit.hpp"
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

// The words of a tag, and each other character by itself. Texts in quotes are left out.
std::vector<std::string_view> tagWords(std::string_view tag) {
  std::vector<std::string_view> words;
  for (std::size_t at = 2, end = 0; at < tag.size(); at = end) {
    const auto isWord = [&](std::size_t i) { return yaml::isVariableName(std::string("_") + tag[i]); };
    end = at + 1;
    if (tag[at] == '"' || tag[at] == '\'') {
      while (end < tag.size() && tag[end] != tag[at]) end += tag[end] == '\\' ? 2U : 1U;
      ++end;
    } else if (!std::string_view(" \t\r\n-+").contains(tag[at])) {
      while (isWord(at) && end < tag.size() && isWord(end)) ++end;
      words.push_back(tag.substr(at, end - at));
    }
  }
  return words;
}

// Only a list to offer: Jinja decides what a template really needs.
class NameGatherer {
 public:
  void addTag(std::string_view text, SourceRange range) {
    const std::string_view tag = text.substr(range.begin, range.end - range.begin);
    if (tag[1] == '#') return;
    const std::vector<std::string_view> words = tagWords(tag);
    const bool isStatement = tag[1] == '%';
    bool defines = isStatement && std::ranges::contains(kDefining, words.front());
    if (isStatement && words.front().ends_with("raw")) isRaw_ = words.front() == "raw";
    for (std::size_t i = isStatement ? 1 : 0; !isRaw_ && i + 2 < words.size(); ++i) {
      const std::string_view word = words[i];
      const std::string_view previous = i > 0 ? words[i - 1] : "";
      if (word == "in" || (word == "=" && words.front() != "macro")) defines = false;
      if (!yaml::isVariableName(word) || std::ranges::contains(kKeywords, word)) continue;
      const bool isOtherName = std::ranges::contains(kBeforeOtherNames, previous) || words[i + 1] == "(" ||
                               (words[i + 1] == "=" && words[i + 2] != "=") ||
                               (previous == "not" && i > 1 && words[i - 2] == "is");
      if ((defines || !isOtherName) && seen_.insert(word).second && !defines)
        found.push_back({.name = std::string(word), .firstUse = range});
    }
  }

  std::vector<Variable> found;

 private:
  static constexpr std::array<std::string_view, 7> kDefining = {"for",  "set",  "macro", "import",
                                                                "from", "with", "block"};
  static constexpr std::array<std::string_view, 3> kBeforeOtherNames = {".", "|", "is"};
  static constexpr std::array<std::string_view, 12> kKeywords = {
      "and", "or", "in", "is", "if", "else", "loop", "with", "without", "context", "ignore", "missing"};

  std::set<std::string_view> seen_;
  bool isRaw_ = false;
};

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
  NameGatherer gatherer;
  for (const SourceRange tag : yaml::templateTags(document.text)) gatherer.addTag(document.text, tag);
  VariableValues saved = savedVariables(document.text).value_or(VariableValues());
  for (Variable& variable : gatherer.found)
    if (auto value = saved.extract(variable.name)) variable.saved = std::move(value.mapped());
  for (const auto& [name, value] : saved) gatherer.found.push_back({name, value});
  return std::move(gatherer.found);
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
