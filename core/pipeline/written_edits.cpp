#include "core/pipeline/written_edits.hpp"

#include <algorithm>

#include "core/pipeline/expansion.hpp"
#include "core/pipeline/tree_edit.hpp"
#include "core/yaml/rewrite.hpp"
#include "core/yaml/template_tags.hpp"

namespace tenon {
namespace {

using yaml::Kind;
using yaml::Node;

[[noreturn]] void refuseFilledIn(SourceRange range) {
  refuseEdit("unsafe-edit", "This change would overwrite what a Jinja tag or a provider fills in.",
             "Make it in the YAML text.", range);
}

Node carryOver(const Node& written, const Node& filled, const Node& wanted);

std::vector<Node> carryItems(const Node& written, const Node& filled, const Node& wanted) {
  if (written.items.size() != filled.items.size()) refuseFilledIn(written.range);
  std::vector<Node> items;
  auto next = filled.items.begin();
  for (const Node& item : wanted.items) {
    const auto old = std::find_if(next, filled.items.end(), [&](const Node& one) {
      return item.range == SourceRange() ? &one == &*next && yaml::sameValue(one, item)
                                         : one.range == item.range;
    });
    const auto index = static_cast<std::size_t>(old - filled.items.begin());
    if (old != filled.items.end()) next = old + 1;
    items.push_back(old == filled.items.end() ? item : carryOver(written.items[index], *old, item));
  }
  return items;
}

std::vector<yaml::Entry> carryEntries(const Node& written, const Node& filled, const Node& wanted) {
  const Node* type = written.find("type");
  if (type != nullptr && !type->templated && written.textOf("type") != filled.textOf("type"))
    refuseFilledIn(written.range);
  std::vector<yaml::Entry> entries;
  for (const yaml::Entry& entry : wanted.entries) {
    const Node* old = filled.find(entry.key.text);
    const auto own =
        std::ranges::find(written.entries, entry.key.text, [](auto& one) { return one.key.text; });
    if (old == nullptr)
      entries.push_back(entry);
    else if (own != written.entries.end())
      entries.push_back({own->key, carryOver(own->value, *old, entry.value), entry.merged});
    else if (!yaml::sameValue(*old, entry.value))
      refuseFilledIn(written.range);
  }
  return entries;
}

Node carryOver(const Node& written, const Node& filled, const Node& wanted) {
  if (yaml::sameValue(filled, wanted)) return written;
  if (written.templated) refuseFilledIn(written.range);
  if (wanted.isScalar() || written.kind != wanted.kind) return wanted;
  Node result = written;
  result.items = carryItems(written, filled, wanted);
  result.entries = carryEntries(written, filled, wanted);
  return result;
}

}  // namespace

Edits editWritten(const Document& expanded, const Node& wanted) {
  if (isReadOnly(expanded))
    refuseEdit("read-only", "Jinja decides which steps this file has, so it is edited as text.",
               "Make this change in the YAML text.");
  const Document& written = *expanded.expansion->written;
  Edits edits = yaml::rewrite(written.text, written.root, carryOver(written.root, expanded.root, wanted));
  if (edits &&
      yaml::templateTags(applyEdits(written.text, *edits)).size() < yaml::templateTags(written.text).size())
    refuseFilledIn(edits->front().range);
  return edits;
}

}  // namespace tenon
