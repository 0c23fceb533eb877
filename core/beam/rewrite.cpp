#include "core/beam/rewrite.hpp"

#include "core/beam/comments.hpp"
#include "core/beam/python_fields.hpp"
#include "core/pipeline/draft.hpp"
#include "core/pipeline/layout.hpp"
#include "core/pipeline/test_specs.hpp"
#include "core/pipeline/tree_edit.hpp"
#include "core/pipeline/wires.hpp"
#include "core/transforms/own_providers.hpp"
#include "core/yaml/patch.hpp"

namespace tenon::beam {
namespace {

using yaml::Node;

struct Addition {
  StepId origin = 0;
  std::string comment;
};

// By the name of the added step.
using Additions = std::map<std::string, Addition>;

class StepRewriter {
 public:
  StepRewriter(Draft& draft, const Rewrite& rewrite, Additions& additions)
      : draft_(draft),
        rewrite_(rewrite),
        additions_(additions),
        place_(draft.document().steps[rewrite.step].place) {}

  void run() {
    draft_.member(place_).node.set("config", rewrite_.config);
    if (rewrite_.config.entries.empty()) draft_.member(place_).node.erase("config");
    if (rewrite_.dropsWindowing) draft_.member(place_).node.erase("windowing");
    if (rewrite_.chainToOpen) draft_.scope(*rewrite_.chainToOpen).mayStayChain = false;
    if (!rewrite_.before.empty() || !rewrite_.feeds.empty()) addStepsBefore();
    if (rewrite_.after) addStepAfter(*rewrite_.after);
  }

 private:
  std::size_t add(const AddedStep& step, const std::string& name, References inputs,
                  std::optional<std::size_t> before) {
    additions_[name] = {rewrite_.step, step.comment};
    Node node = blockMap({{"type", Node::ofText(step.type)}, {"name", Node::ofText(name)}});
    if (!step.config.entries.empty()) node.set("config", step.config);
    const Section section = draft_.member(place_).section == Section::ExtraTransforms
                                ? Section::ExtraTransforms
                                : Section::Transforms;
    return draft_
        .add(place_.scope, {.node = std::move(node), .inputs = std::move(inputs), .section = section}, before)
        .member;
  }

  References take(std::span<const Feed> feeds) {
    References taken{!feeds[0].alias.empty() ? InputForm::Map
                     : feeds.size() > 1      ? InputForm::List
                                             : InputForm::Single};
    for (const Feed& feed : feeds) {
      taken.list.push_back(wires_.extract(feed.slot).mapped());
      taken.list.back().alias = feed.alias;
    }
    return taken;
  }

  void addStepsBefore() {
    const References written = draft_.member(place_).inputs;
    for (std::size_t slot = 0; slot < draft_.document().steps[rewrite_.step].inputs.size(); ++slot)
      wires_[slot] = written.list[referenceAt(draft_.document(), rewrite_.step, slot)];
    for (const AddedStep& step : rewrite_.before) {
      const std::size_t member = add(step, draft_.names().claim(step.name), take(step.feeds), place_.member);
      wires_[step.feeds[0].slot] = {.member = member};
    }
    std::vector<Feed> feeds = rewrite_.feeds;
    if (feeds.empty())
      for (const auto& [slot, wire] : wires_) feeds.push_back({slot, written.list[slot].alias});
    draft_.member(place_).inputs = take(feeds);
  }

  void addStepAfter(const AddedStep& step) {
    DraftScope& scope = draft_.scope(place_.scope);
    std::string name(draft_.member(place_).node.textOf("name"));
    if (!rewrite_.newName.empty())
      draft_.member(place_).node.set("name", Node::ofText(draft_.names().claim(rewrite_.newName)),
                                     {"input", "config"});
    if (rewrite_.newName.empty() || name != draft_.document().steps[rewrite_.step].name)
      name = draft_.names().claim(step.name);

    const auto redirect = [&](References& references) {
      for (Reference& reference : references.list) {
        if (reference.member != place_.member || (!reference.tag.empty() && reference.tag != "good"))
          continue;
        reference.member = scope.members.size();
        reference.tag.clear();
      }
    };
    for (DraftMember& member : scope.members) redirect(member.inputs);
    redirect(scope.outputs);
    const auto next = std::ranges::find(scope.order, place_.member) + 1;
    add(step, name, {InputForm::Single, {{.member = place_.member}}},
        next != scope.order.end() ? std::optional(*next) : std::nullopt);
  }

  Draft& draft_;
  const Rewrite& rewrite_;
  Additions& additions_;
  Place place_;
  std::map<std::size_t, Reference> wires_;
};

Node* findOwnProviders(Node& root) {
  Node* providers = root.find("providers");
  if (providers == nullptr) return nullptr;
  for (Node& provider : providers->items) {
    Node* transforms = provider.find("transforms");
    if (transforms != nullptr && !transforms->entries.empty() &&
        transforms->entries[0].value.text == ownProvider(transforms->entries[0].key.text))
      return transforms;
  }
  return nullptr;
}

// They share one entry. Of two providers of a type, Beam takes the one that also has the step's neighbours.
void addProviders(Node& root, const std::set<std::string>& types) {
  if (types.empty()) return;
  if (findOwnProviders(root) == nullptr) {
    if (root.find("providers") == nullptr || root.find("providers")->items.empty())
      root.set("providers", {.kind = yaml::Kind::List, .style = yaml::Style::Block}, {kEditorKey});
    const std::string& first = *types.begin();
    root.find("providers")
        ->items.push_back(
            blockMap({{"type", Node::ofText("python")},
                      {"config", Node::ofMap({})},
                      {"transforms", blockMap({{first, Node::ofText(std::string(ownProvider(first)))}})}}));
  }
  Node& transforms = *findOwnProviders(root);
  for (const std::string& type : types) transforms.set(type, Node::ofText(std::string(ownProvider(type))));
}

void renameInTests(Node& root, const std::map<std::string, std::string>& renames) {
  if (renames.empty() || root.find("tests") == nullptr) return;
  forEachTestRow(*root.find("tests"), [&](Node& row) {
    for (yaml::Entry& field : row.entries)
      if (renames.contains(field.key.text)) field.key = Node::ofText(renames.at(field.key.text));
  });
}

std::vector<StepId> originsOf(const Document& result, const Additions& additions) {
  std::vector<StepId> origins;
  StepId next = 0;
  for (const Step& step : result.steps) {
    const auto added = additions.find(step.name);
    origins.push_back(added != additions.end() ? added->second.origin : next++);
  }
  return origins;
}

// By the step of the old document that each stood in.
std::map<StepId, std::vector<std::string>> lostComments(const Document& old, const Document& result) {
  std::multiset<std::string> kept;
  for (const auto [begin, end] : commentsOf(result)) kept.insert(result.text.substr(begin, end - begin));
  std::map<StepId, std::vector<std::string>> lost;
  for (const auto [begin, end] : commentsOf(old)) {
    std::string comment = old.text.substr(begin, end - begin);
    if (kept.extract(comment).empty())
      if (const auto step = old.stepAt(old.text.rfind('\n', begin)))
        lost[*step].push_back(std::move(comment));
  }
  return lost;
}

std::vector<TextEdit> writeComments(const Document& old, const Document& result, const Additions& additions,
                                    std::span<const StepId> origins) {
  auto lost = lostComments(old, result);
  std::vector<TextEdit> edits;
  for (StepId id = 0; id < result.steps.size(); ++id) {
    const auto added = additions.find(result.steps[id].name);
    const std::vector<std::string> lines =
        added != additions.end() ? std::vector{"# " + added->second.comment} : lost[origins[id]];
    if (!lines.empty()) edits.push_back(commentAbove(result.text, *result.steps[id].node, lines));
  }
  const auto countProviders = [](const Document& document) {
    const Node* providers = document.root.find("providers");
    return providers != nullptr ? providers->items.size() : 0;
  };
  if (countProviders(result) > countProviders(old))
    edits.push_back(
        commentAbove(result.text, result.root.find("providers")->items.back(),
                     std::array<std::string, 1>{"# These take the place of Beam's own. Tenon knows them by "
                                                "their text, so leave them as they are."}));
  return edits;
}

}  // namespace

Result<Rewritten> applyRewrites(const Document& document, std::span<const Rewrite> rewrites) {
  Additions additions;
  const Edits edits = editTree(document, [&] {
    Draft draft(document);
    std::set<std::string> providers;
    for (const Rewrite& rewrite : rewrites) {
      StepRewriter(draft, rewrite, additions).run();
      providers.insert_range(rewrite.providers);
    }
    Node root = draft.finish();
    // A test names the rows, which have kept their name.
    if (const Node* tests = document.root.find("tests")) root.set("tests", *tests);
    for (const Rewrite& rewrite : rewrites) renameInTests(root, rewrite.testFields);
    addProviders(root, providers);
    return root;
  });
  if (!edits) return std::unexpected(edits.error());
  const SharedDocument result = readDocument(applyEdits(document.text, *edits));
  std::vector<StepId> origins = originsOf(*result, additions);
  const std::vector<TextEdit> comments = writeComments(document, *result, additions, origins);
  const Result<Node> commented = yaml::parse(applyEdits(result->text, comments));
  const bool isHarmless = commented && yaml::sameValue(*commented, result->root);
  return Rewritten{isHarmless ? yaml::composeEdits(document.text, *edits, comments) : *edits,
                   std::move(origins)};
}

}  // namespace tenon::beam
