#include <algorithm>
#include <unordered_map>

#include "core/pipeline/edits.hpp"
#include "core/pipeline/layout.hpp"
#include "core/pipeline/tree_edit.hpp"
#include "core/pipeline/wires.hpp"
#include "core/pipeline/wiring.hpp"
#include "core/yaml/template_tags.hpp"

namespace tenon {
namespace {

using yaml::Node;

std::vector<StepId> inWrittenOrder(std::span<const StepId> steps) {
  std::vector<StepId> ordered(steps.begin(), steps.end());
  std::ranges::sort(ordered);
  ordered.erase(std::ranges::unique(ordered).begin(), ordered.end());
  return ordered;
}

// A step with no name stays so, unless it would be mistaken for another.
DraftMember copyOf(Draft& draft, const Document& source, const Member& member) {
  DraftMember copy{.node = *member.node, .inputs = member.inputs, .copiedFrom = &source, .copied = &member};
  const std::string name = referenceNames(copy.node).front();
  const Node* written = copy.node.find("name");
  if (written == nullptr && !draft.names().isTaken(name)) return copy;
  const std::string free = draft.names().claim(name);
  if (free != name) copy.node.set("name", Node::ofText(free), {"input", "config", "transforms"});
  return copy;
}

Node asPipeline(Node root) {
  if (root.find("pipeline") != nullptr) return root;
  const bool holdsSteps = root.find("transforms") != nullptr || root.find("source") != nullptr;
  if (holdsSteps && root.find("name") == nullptr && root.find("input") == nullptr)
    return Node::ofMap({{"pipeline", std::move(root)}});
  Node steps = root.kind == yaml::Kind::List ? std::move(root) : Node::ofList({std::move(root)});
  return Node::ofMap({{"pipeline", Node::ofMap({{"transforms", std::move(steps)}})}});
}

std::unique_ptr<Document> readClipboard(std::string_view text) {
  const std::string remedy = "Copy a step, a list of steps or a whole pipeline.";
  Result<Node> root = yaml::parse(text);
  if (!root) refuseEdit("bad-paste", "The pasted text is not YAML. " + root.error().message, remedy);
  if (!yaml::MaskedText(text).statements().empty())
    refuseEdit("bad-paste", "The pasted text has Jinja statements.", "Paste it into the YAML text.");
  std::unique_ptr<Document> pasted = readTree(asPipeline(*std::move(root)));
  pasted->text = text;
  const auto isTransform = [](const Member& member) { return member.step || member.scope; };
  if (pasted->steps.empty() || !std::ranges::all_of(pasted->scopes.front().members, isTransform))
    refuseEdit("bad-paste", "The pasted text is not made of steps, each with a 'type'.", remedy);
  return pasted;
}

Position shifted(Position position, Position from, Position to) {
  return {position.x - from.x + to.x, position.y - from.y + to.y};
}

Position belowAllSteps(const Document& document) {
  const Extent extent = extentOf(document, stepPositions(document), document.order);
  return {extent.corner.x, extent.nextRow};
}

void linkPasted(Reference& input, std::size_t firstPasted, const NameIndex& namesHere) {
  if (input.member) {
    *input.member += firstPasted;
    return;
  }
  auto [name, tag] = splitReference(input.text);
  if (const auto found = namesHere.find(name); found != namesHere.end() && found->second.size() == 1) {
    input.member = found->second.front();
    input.tag = std::move(tag);
  }
}

}  // namespace

Result<std::string> copySteps(const Document& document, std::span<const StepId> steps) {
  const std::vector<StepId> ordered = inWrittenOrder(steps);
  const std::vector<Position> positions = stepPositions(document);
  const Edits edits = editGraph(*readDocument(""), [&](Draft& draft) {
    for (const StepId id : ordered) {
      const Step& step = document.steps[id];
      DraftMember copy = copyOf(draft, document, document.member(step.place));
      copy.position = positions[id];
      copy.inputs = {step.inputForm};
      for (const Input& input : step.inputs) {
        const auto source = std::ranges::lower_bound(ordered, input.step);
        Reference& reference =
            copy.inputs.list.emplace_back(Reference{.alias = input.alias, .tag = input.tag});
        if (source != ordered.end() && *source == input.step) reference.member = source - ordered.begin();
      }
      rewire(copy.inputs, isJoin(copy.node),
             [](const Reference& input) { return input.member ? std::optional(input) : std::nullopt; });
      draft.add(0, std::move(copy));
    }
  });
  return edits.transform([](const std::vector<TextEdit>& made) { return applyEdits("", made); });
}

Edits pasteSteps(const Document& document, std::string_view text, std::optional<Position> corner) {
  std::unique_ptr<Document> pasted;
  return editGraph(document, [&](Draft& draft) {
    pasted = readClipboard(text);
    const std::vector<Position> positions = stepPositions(*pasted);
    const Position from = extentOf(*pasted, positions, pasted->order).corner;
    const Position to = corner ? *corner : belowAllSteps(document);
    const std::vector<Member>& here = document.scopes.front().members;
    const NameIndex namesHere = indexNames(here);
    for (const Step& step : pasted->steps) draft.names().reserveType(step.type);
    for (const Member& member : pasted->scopes.front().members) {
      DraftMember copy = copyOf(draft, *pasted, member);
      copy.takesCommentsAbove = true;
      for (Reference& input : copy.inputs.list) linkPasted(input, here.size(), namesHere);
      if (member.step) copy.position = shifted(positions[*member.step], from, to);
      draft.add(0, std::move(copy));
    }
  });
}

Edits duplicateSteps(const Document& document, std::span<const StepId> steps) {
  return editGraph(document, [&](Draft& draft) {
    const std::vector<Position> positions = stepPositions(document);
    const Extent extent = extentOf(document, positions, steps);
    std::unordered_map<StepId, Place> copies;
    for (const StepId id : inWrittenOrder(steps)) {
      const Place place = document.steps[id].place;
      DraftMember copy = copyOf(draft, document, document.member(place));
      copy.position = shifted(positions[id], extent.corner, {extent.corner.x, extent.nextRow});
      copies.emplace(id, draft.add(place.scope, std::move(copy)));
    }
    for (const auto& [original, place] : copies) {
      for (Reference& input : draft.member(place).inputs.list) {
        const auto step = input.member ? document.member({place.scope, *input.member}).step : std::nullopt;
        const auto source = step ? copies.find(*step) : copies.end();
        if (source != copies.end())
          input = {.alias = input.alias, .member = source->second.member, .tag = input.tag};
      }
    }
  });
}

}  // namespace tenon
