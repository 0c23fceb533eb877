#include "core/transforms/python_code.hpp"

#include "core/base/files.hpp"
#include "core/base/wording.hpp"
#include "core/transforms/spec.hpp"

namespace tenon {

std::vector<const yaml::Node*> codeNodes(std::string_view type, const yaml::Node& config) {
  std::vector<const yaml::Node*> nodes;
  const TransformSpec* spec = findSpec(type);
  if (spec == nullptr) return nodes;
  for (const ParamSpec& param : spec->params) {
    const yaml::Node* option = config.find(param.key);
    if (option == nullptr) continue;
    if (param.kind == ParamKind::Expression) nodes.push_back(option);
    for (const yaml::Entry& entry : option->entries) {
      const yaml::Node* value = entry.value.find("value");
      if (param.kind == ParamKind::Expressions) nodes.push_back(&entry.value);
      if (param.kind == ParamKind::Aggregations) nodes.push_back(value != nullptr ? value : &entry.key);
    }
  }
  return nodes;
}

std::optional<CodePiece> codePieceIn(const yaml::Node& node, const std::filesystem::path& base) {
  using enum CodePiece::Kind;
  if (const yaml::Node* callable = node.find("callable"))
    return CodePiece{.kind = Callable, .text = callable->text, .range = callable->range};
  if (const yaml::Node* path = node.find("path"))
    return CodePiece{.kind = File,
                     .file = base / path->text,
                     .function = std::string(node.textOf("name")),
                     .range = path->range};
  const yaml::Node* scalar = node.isScalar() ? &node : node.find("expression");
  if (scalar == nullptr || scalar->kind != yaml::Kind::Text) return std::nullopt;
  return CodePiece{.kind = Expression, .text = scalar->text, .range = scalar->range};
}

Result<std::string> readCodeFile(const std::filesystem::path& file) {
  if (file.extension() == ".py") return readFile(file);
  return std::unexpected(Diagnostic{.code = "bad-option",
                                    .message = quote(file.filename().string()) + " is not a .py file.",
                                    .remedy = "Name the file that holds the function."});
}

}  // namespace tenon
