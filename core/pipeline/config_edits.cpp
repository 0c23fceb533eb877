#include <filesystem>

#include "core/pipeline/editor_data.hpp"
#include "core/pipeline/edits.hpp"
#include "core/pipeline/tag_renames.hpp"
#include "core/pipeline/tree_edit.hpp"

namespace tenon {
namespace {

using yaml::Kind;
using yaml::Node;

Node& makeChild(Node& parent, const yaml::Path::value_type& part) {
  if (const auto* key = std::get_if<std::string>(&part)) {
    Node* child = parent.find(*key);
    return child != nullptr ? *child : parent.set(*key, {});
  }
  if (parent.kind != Kind::List) parent = Node::ofList({});
  const std::size_t index = std::get<std::size_t>(part);
  return index < parent.items.size() ? parent.items[index] : parent.items.emplace_back();
}

void eraseAt(Node& root, const yaml::Path& path) {
  Node* parent = yaml::findPath(root, {path.begin(), path.end() - 1});
  if (parent == nullptr) return;
  if (const auto* key = std::get_if<std::string>(&path.back()))
    parent->erase(*key);
  else if (const std::size_t index = std::get<std::size_t>(path.back()); index < parent->items.size())
    parent->items.erase(parent->items.begin() + static_cast<std::ptrdiff_t>(index));
}

// A new config, or a map of fields in it, is likely to grow past one line.
void leaveRoomToGrow(Node& config) {
  if (config.style == yaml::Style::Any) config.style = yaml::Style::Block;
  for (yaml::Entry& option : config.entries)
    if (option.value.kind == Kind::Map && option.value.style == yaml::Style::Any)
      option.value.style = yaml::Style::Block;
}

void rebase(Node* path, const std::filesystem::path& oldFolder, const std::filesystem::path& newFolder) {
  if (path == nullptr || path->kind != Kind::Text || path->text.empty() || path->text == "-") return;
  if (path->text.contains("://") || path->text.starts_with('/') ||
      (path->templated && path->text.starts_with('{')))
    return;
  path->text = (oldFolder / path->text).lexically_normal().lexically_proximate(newFolder).generic_string();
}

}  // namespace

Edits setConfig(const Document& document, StepId step, const yaml::Path& path,
                const std::optional<Node>& value) {
  return editStep(document, step, [&](Node& node, Node& root) {
    yaml::Path inStep = {"config"};
    inStep.append_range(path);
    if (!value) {
      eraseAt(node, inStep);
      return;
    }
    Node* target = &node;
    for (const auto& part : inStep) target = &makeChild(*target, part);
    *target = *value;
    leaveRoomToGrow(*node.find("config"));
    followTagRename(document, step, root);
  });
}

std::vector<Node*> functionPaths(Node& config) {
  std::vector<Node*> paths;
  if (config.find("name") != nullptr && config.textOf("path").ends_with(".py"))
    paths.push_back(config.find("path"));
  for (yaml::Entry& entry : config.entries) paths.append_range(functionPaths(entry.value));
  return paths;
}

Edits rebasePaths(const Document& document, const std::string& oldFolder, const std::string& newFolder) {
  // Links are resolved, since `..` leads out of the folder that a link points to.
  const auto realFolder = [](const std::string& folder) {
    std::error_code unreadable;
    return std::filesystem::weakly_canonical(
               std::filesystem::absolute(folder.empty() ? "." : folder, unreadable), unreadable) /
           "";
  };
  const std::filesystem::path from = realFolder(oldFolder);
  const std::filesystem::path to = realFolder(newFolder);
  if (from == to) return {};
  return editTree(document, [&] {
    Node root = document.root;
    if (!document.base.empty()) {
      rebase(root.find(kEditorKey)->find("base"), from, to);
      return root;
    }
    if (Node* standIns = yaml::findPath(root, {std::string(kEditorKey), kStandInKey}))
      for (yaml::Entry& standIn : standIns->entries) rebase(&standIn.value, from, to);
    for (const Step& step : document.steps) {
      Node* config = yaml::findPath(root, step.path)->find("config");
      if (config != nullptr)
        for (Node* path : functionPaths(*config)) rebase(path, from, to);
      if (config == nullptr || !(step.type.starts_with("ReadFrom") || step.type.starts_with("WriteTo")))
        continue;
      for (const char* key : {"path", "file_pattern", "file_path_prefix"})
        rebase(config->find(key), from, to);
    }
    return root;
  });
}

}  // namespace tenon
