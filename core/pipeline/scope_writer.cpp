#include "core/pipeline/scope_writer.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "core/pipeline/tree_edit.hpp"
#include "core/pipeline/wiring.hpp"
#include "core/yaml/rewrite.hpp"

namespace tenon {
namespace {

using yaml::Kind;
using yaml::Node;

bool sameSpelling(const References& a, const References& b) {
  const auto spelling = [](const Reference& reference) { return std::tie(reference.alias, reference.text); };
  return a.form == b.form && std::ranges::equal(a.list, b.list, {}, spelling, spelling);
}

bool readsOnly(const References& references, std::size_t member) {
  return references.form == InputForm::Single && references.list.front().member == member &&
         references.list.front().tag.empty();
}

Node referencesNode(const References& references) {
  Node node{.kind = references.form == InputForm::Map ? Kind::Map : Kind::List};
  for (const Reference& reference : references.list) {
    Node value{.kind = Kind::Text, .text = reference.text, .templated = reference.templated};
    if (references.form == InputForm::Single) return value;
    if (references.form == InputForm::Map)
      node.entries.push_back({Node::ofText(reference.alias), std::move(value)});
    else
      node.items.push_back(std::move(value));
  }
  return node;
}

class ScopeWriter {
 public:
  ScopeWriter(Draft& draft, std::size_t index, MaskedTexts& texts)
      : draft_(draft),
        original_(draft.document().scopes[index]),
        scope_(draft.scope(index)),
        node_(draft.scopeNode(index)),
        texts_(texts) {}

  void run() {
    std::erase_if(scope_.order, [&](std::size_t i) { return scope_.members[i].removed; });
    sortBySection();
    if (scope_.chained && !(scope_.mayStayChain && isStillChain())) unchain();
    for (const std::string& name : original_.inputNames) ++nameUses_[name];
    for (const std::size_t i : scope_.order)
      for (const std::string& name : referenceNames(scope_.members[i].node)) ++nameUses_[name];
    for (const std::size_t i : scope_.order) writeInputs(scope_.members[i]);
    if (!scope_.chained || node_.find("output") != nullptr)
      writeReferences(node_, "output", scope_.outputs, &original_.outputs);
    for (const Section section : {Section::Source, Section::Sink}) writeEnd(section);
    for (const Section section : {Section::Transforms, Section::ExtraTransforms}) writeList(section);
  }

 private:
  void sortBySection() {
    std::ranges::stable_sort(scope_.order, {}, [&](std::size_t i) { return scope_.members[i].section; });
  }

  bool isWiredByOrder(const DraftMember& member) const {
    if (!scope_.chained || member.section == Section::ExtraTransforms) return false;
    // An `input` that a chain should not have is the author's to remove.
    return member.original == nullptr || member.original->inputs.form == InputForm::None ||
           member.node.find("input") == nullptr;
  }

  bool canOpenChain(const DraftMember& member) const {
    const bool fed = original_.parent && draft_.member(*original_.parent).inputs.form != InputForm::None;
    if (!fed || member.section == Section::Source) return member.inputs.list.empty();
    return sameSpelling(member.inputs, original_.members.front().inputs) && !member.inputs.list.empty();
  }

  bool isStillChain() const {
    const std::vector<std::size_t>& order = scope_.order;
    if (original_.members.empty() && original_.parent) return order.empty();
    for (std::size_t i = 0; i < order.size(); ++i) {
      const DraftMember& member = scope_.members[order[i]];
      if (isWiredByOrder(member) && !(i == 0 ? canOpenChain(member) : readsOnly(member.inputs, order[i - 1])))
        return false;
    }
    return !original_.parent || order.empty() || node_.find("output") != nullptr ||
           readsOnly(scope_.outputs, order.back());
  }

  void unchain() {
    if (original_.parent) checkTaggedReaders(*original_.parent);
    scope_.chained = false;
    if (node_.textOf("type") == "chain") node_.set("type", Node::ofText("composite"));
    for (DraftMember& member : scope_.members) {
      if (member.section != Section::ExtraTransforms) continue;
      member.section = Section::Transforms;
      member.copiedFrom = &draft_.document();
      member.copied = member.original;
      member.takesCommentsAbove = true;
    }
    node_.erase(sectionKey(Section::ExtraTransforms));
    sortBySection();
  }

  // A chain passes on all the outputs of its last step, where a composite has only those that it names.
  void checkTaggedReaders(Place chain) const {
    for (const DraftMember& member : draft_.scope(chain.scope).members)
      for (const Reference& input : member.inputs.list)
        if (input.member == chain.member && !input.tag.empty() && !member.removed &&
            node_.find("output") == nullptr)
          refuseEdit("composite-border", "This chain passes on several outputs, so it must stay a chain.",
                     "Make it a composite with an 'output' map in the YAML text.", input.range);
  }

  bool findsOnly(const std::string& name, const DraftMember& target) {
    return nameUses_[name] == 1 && !name.contains('.') &&
           std::ranges::contains(referenceNames(target.node), name);
  }

  // Gives the member a name if it has none that Beam would find it by.
  std::string nameToFind(DraftMember& target) {
    const std::vector<std::string> names = referenceNames(target.node);
    if (names.empty())
      refuseEdit("bad-structure", "This step has no type.", "Add one in the YAML text.", target.node.range);
    if (findsOnly(names.front(), target)) return names.front();
    const std::optional<StepId> step = target.original != nullptr ? target.original->step : std::nullopt;
    std::string name = step ? draft_.document().steps[*step].name : names.front();
    if (nameUses_[name] > 0 || name.contains('.')) name = draft_.names().claim(name);
    target.node.set("name", Node::ofText(name), {"input", "config", "transforms"});
    ++nameUses_[name];
    return name;
  }

  void spell(Reference& reference) {
    if (!reference.member) return;
    DraftMember& target = scope_.members[*reference.member];
    if (findsOnly(splitReference(reference.text).first, target)) return;
    if (reference.templated && target.node.textOf("name") == reference.text) return;
    reference.text = nameToFind(target) + (reference.tag.empty() ? "" : '.' + reference.tag);
    reference.templated = target.node.find("name") != nullptr && target.node.find("name")->templated;
  }

  void writeReferences(Node& map, std::string_view key, References& references, const References* written) {
    for (Reference& reference : references.list) spell(reference);
    const bool implied = map.find(key) == nullptr;
    if (written != nullptr && !implied && sameSpelling(references, *written)) return;
    if (references.list.empty())
      map.erase(key);
    else
      map.set(key, referencesNode(references), {"config", "transforms"});
  }

  void writeInputs(DraftMember& member) {
    if (member.node.kind != Kind::Map) return;
    if (!isWiredByOrder(member))
      writeReferences(member.node, "input", member.inputs,
                      member.original != nullptr ? &member.original->inputs : nullptr);
    else if (member.original == nullptr)
      member.node.erase("input");
  }

  void writeEnd(Section section) {
    const auto member = std::ranges::find(scope_.members, section, &DraftMember::section);
    if (member == scope_.members.end()) return;
    if (!member->removed) {
      node_.set(sectionKey(section), std::move(member->node));
      return;
    }
    node_.erase(sectionKey(section));
    if (node_.find("transforms") == nullptr) node_.set("transforms", Node::ofList({}));
  }

  Node takeNode(DraftMember& member) {
    const auto* index =
        member.copied != nullptr ? std::get_if<std::size_t>(&member.copied->path.back()) : nullptr;
    if (index != nullptr) {
      const Document& source = *member.copiedFrom;
      const yaml::Path& path = member.copied->path;
      const Node& list = *yaml::findPath(source.root, {path.begin(), path.end() - 1});
      yaml::excerpt(texts_.try_emplace(&source, source.text).first->second, list, *index, member.node,
                    member.takesCommentsAbove);
    }
    if (member.copied != nullptr) member.node.range = {};
    return std::move(member.node);
  }

  void writeList(Section section) {
    if (!std::ranges::contains(scope_.members, section, &DraftMember::section)) return;
    Node* list = node_.find(sectionKey(section));
    if (list != nullptr && list->kind != Kind::List && list->kind != Kind::Null)
      refuseEdit("bad-structure", "'transforms' is not a list of steps.", "Correct it in the YAML text.",
                 list->range);
    Node steps{.kind = Kind::List, .style = yaml::Style::Block};
    for (const std::size_t i : scope_.order)
      if (scope_.members[i].section == section) steps.items.push_back(takeNode(scope_.members[i]));
    node_.set(sectionKey(section), std::move(steps), {"sink"});
  }

  Draft& draft_;
  const Scope& original_;
  DraftScope& scope_;
  Node& node_;
  MaskedTexts& texts_;
  std::unordered_map<std::string, std::size_t> nameUses_;
};

}  // namespace

void writeScope(Draft& draft, std::size_t scope, MaskedTexts& texts) {
  ScopeWriter(draft, scope, texts).run();
}

}  // namespace tenon
