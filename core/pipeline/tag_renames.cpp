#include "core/pipeline/tag_renames.hpp"

#include <algorithm>
#include <map>

#include "core/pipeline/output_tags.hpp"
#include "core/pipeline/wiring.hpp"
#include "core/yaml/rendering.hpp"

namespace tenon {
namespace {

using TagReaders = std::map<std::string, std::vector<yaml::Node*>>;

bool hasTag(const Step& step, std::string_view tag) {
  return std::ranges::contains(outputTags(step), tag, &OutputTag::tag);
}

std::vector<std::string> tagsOnlyIn(const Step& step, const Step& other) {
  std::vector<std::string> tags;
  for (const OutputTag& each : outputTags(step))
    if (!hasTag(other, each.tag)) tags.emplace_back(each.tag);
  return tags;
}

// A composite with an `output` has tags of its own.
bool spellsTagOf(const Document& document, std::size_t scope, const Reference& reference, StepId step) {
  if (!reference.member || reference.tag.empty() || reference.templated) return false;
  const Member& member = document.member({scope, *reference.member});
  return member.node->find("output") == nullptr &&
         std::ranges::contains(followReference(document, scope, reference), step, &Input::step);
}

// The texts in `root` that name a tag of the step.
TagReaders findTagReaders(const Document& document, StepId step, yaml::Node& root) {
  TagReaders readers;
  const auto add = [&](std::size_t scope, const References& references, yaml::Node* written) {
    for (const Reference& reference : references.list)
      if (written != nullptr && spellsTagOf(document, scope, reference, step))
        yaml::forEachNode(*written, [&](yaml::Node& node) {
          if (node.text == reference.text) readers[reference.tag].push_back(&node);
        });
  };
  for (std::size_t s = 0; s < document.scopes.size(); ++s) {
    const Scope& scope = document.scopes[s];
    for (const Member& member : scope.members)
      add(s, member.inputs, yaml::findPath(root, member.path)->find("input"));
    const yaml::Path path = scope.parent ? document.member(*scope.parent).path : yaml::Path{"pipeline"};
    add(s, scope.outputs, yaml::findPath(root, path)->find("output"));
  }
  const Step& own = document.steps[step];
  yaml::Node* tests = own.place.scope == 0 ? root.find("tests") : nullptr;
  if (tests == nullptr) return readers;
  for (yaml::Node& test : tests->items)
    for (yaml::Entry& list : test.entries)
      for (yaml::Node& item : list.value.items)
        if (const auto [name, tag] = splitReference(std::string(item.textOf("name")));
            !tag.empty() && std::ranges::contains(referenceNames(*own.node), name))
          readers[tag].push_back(item.find("name"));
  return readers;
}

}  // namespace

void followTagRename(const Document& document, StepId step, yaml::Node& root) {
  const Step& before = document.steps[step];
  Step after = before;
  after.config = yaml::findPath(root, before.path)->find("config");
  if (after.config == nullptr) return;
  const auto isUnusable = [](const std::string& tag) { return tag.contains('.') || tag == "good"; };
  const std::vector<std::string> added = tagsOnlyIn(after, before);
  std::vector<std::string> removed = tagsOnlyIn(before, after);
  std::erase_if(removed, isUnusable);
  if (added.size() != 1 || removed.size() > 1 || isUnusable(added[0])) return;

  TagReaders readers = findTagReaders(document, step, root);
  std::erase_if(readers, [&](const auto& each) {
    return removed.empty() ? each.first == "good" || hasTag(after, each.first) : each.first != removed[0];
  });
  if (readers.size() != 1) return;
  for (yaml::Node* reader : readers.begin()->second)
    reader->text = splitReference(reader->text).first + '.' + added[0];
}

}  // namespace tenon
