#include "core/pipeline/tree_edit.hpp"

#include "core/base/wording.hpp"
#include "core/pipeline/expansion.hpp"
#include "core/pipeline/written_edits.hpp"
#include "core/yaml/patch.hpp"
#include "core/yaml/rewrite.hpp"

namespace tenon {
namespace {

void checkEditable(const Document& document) {
  for (const Diagnostic& problem : document.diagnostics)
    if (!document.parsed || problem.code == "newer-version") throw Failure(problem);
  for (const yaml::Node* node :
       {&document.root, document.root.find("pipeline"), document.root.find(kEditorKey)})
    if (node != nullptr && node->kind != yaml::Kind::Map && node->kind != yaml::Kind::Null)
      refuseEdit("bad-structure", "This part of the file must be a map.", "Correct it in the YAML text.",
                 node->range);
}

}  // namespace

void refuseEdit(std::string code, std::string message, std::string remedy, SourceRange range) {
  throw Failure(
      {.code = std::move(code), .range = range, .message = std::move(message), .remedy = std::move(remedy)});
}

Edits editTree(const Document& document, const std::function<yaml::Node()>& makeTree) {
  try {
    checkEditable(document);
    if (document.expansion) return editWritten(document, makeTree());
    return yaml::rewrite(document.text, document.root, makeTree());
  } catch (const Failure& failure) {
    return std::unexpected(failure.diagnostic);
  }
}

Edits editStep(const Document& document, StepId step,
               const std::function<void(yaml::Node&, yaml::Node&)>& change) {
  return editTree(document, [&] {
    yaml::Node root = document.root;
    change(*yaml::findPath(root, document.steps[step].path), root);
    return root;
  });
}

yaml::Node& growingMap(yaml::Node& parent, std::string_view key) {
  yaml::Node* map = parent.find(key);
  if (map != nullptr && !map->entries.empty()) return *map;
  return parent.set(key, {.kind = yaml::Kind::Map, .style = yaml::Style::Block});
}

const Input& inputAt(const Document& document, StepId step, std::size_t slot) {
  const Step& reader = document.steps[step];
  if (slot >= reader.inputs.size())
    refuseEdit("unknown-input", quote(reader.name) + " has " + countOf(reader.inputs.size(), "input") + ".",
               "Choose one that it has.", reader.typeRange);
  return reader.inputs[slot];
}

bool EditSequence::apply(const Edits& edits) {
  if (edits_ && !edits) edits_ = edits;
  if (!edits_) return false;
  edits_ = yaml::composeEdits(start_->text, *edits_, *edits);
  current_ = editedDocument(*current_, *edits);
  return true;
}

}  // namespace tenon
