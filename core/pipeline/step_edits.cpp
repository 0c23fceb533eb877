#include <algorithm>

#include "core/base/wording.hpp"
#include "core/pipeline/editor_data.hpp"
#include "core/pipeline/edits.hpp"
#include "core/pipeline/tree_edit.hpp"
#include "core/pipeline/wires.hpp"

namespace tenon {
namespace {

using yaml::Node;

DraftMember newMember(Draft& draft, const NewStep& step) {
  if (step.type.empty()) refuseEdit("bad-structure", "A step needs a type.", "Choose a transform.");
  draft.names().reserveType(step.type);
  const std::string name = draft.names().claim(step.name.empty() ? step.type : step.name);
  Node node = Node::ofMap({{"type", Node::ofText(step.type)}, {"name", Node::ofText(name)}});
  node.style = yaml::Style::Block;
  if (!step.config.entries.empty()) node.set("config", step.config).style = yaml::Style::Block;
  return {.node = std::move(node), .position = step.position};
}

void wireInputs(Draft& draft, Place place, const NewStep& step) {
  for (const StepId input : step.inputs)
    addWire(draft, place, referenceTo(draft.document(), input, place.scope));
}

// The outermost scope from which the first input can be read.
std::size_t scopeForReaderOf(const Document& document, StepId input) {
  std::size_t scope = document.steps[input].place.scope;
  for (auto parent = document.scopes[scope].parent; parent && findReference(document, input, parent->scope);
       parent = document.scopes[scope].parent)
    scope = parent->scope;
  return scope;
}

bool isConnected(const Reference& reference) { return reference.member || !reference.text.empty(); }

void putOnWire(Draft& draft, Place step, Place reader, std::size_t reference) {
  const Reference source = draft.member(reader).inputs.list[reference];
  if (isConnected(source)) addWire(draft, step, source);
  replaceWire(draft, reader, reference, {.member = step.member});
}

bool namesLostOutput(Draft& draft, std::size_t scope, const Reference& reference) {
  const std::optional<std::size_t> inner =
      reference.member ? draft.document().member({scope, *reference.member}).scope : std::nullopt;
  if (!inner) return false;
  const std::vector<Reference>& outputs = draft.scope(*inner).outputs.list;
  return outputs.size() < draft.document().scopes[*inner].outputs.list.size() &&
         !std::ranges::contains(outputs, reference.tag, &Reference::alias);
}

void bypassRemoved(Draft& draft, std::size_t index) {
  DraftScope& scope = draft.scope(index);
  const auto survivor = [&](const Reference& reference) -> std::optional<Reference> {
    const Reference* source = &reference;
    for (std::size_t hops = 0; source->member && scope.members[*source->member].removed; ++hops) {
      const std::vector<Reference>& inputs = scope.members[*source->member].inputs.list;
      if (inputs.size() != 1 || !source->tag.empty() || !isConnected(inputs.front()) ||
          hops > scope.members.size())
        return std::nullopt;
      source = &inputs.front();
    }
    return namesLostOutput(draft, index, *source) ? std::nullopt : std::optional(*source);
  };
  // Removed members too, which shortens later walks. They keep their number of inputs.
  for (DraftMember& member : scope.members)
    if (!member.removed || member.inputs.list.size() == 1)
      rewire(member.inputs, isJoin(member.node), survivor);
  rewire(scope.outputs, false, survivor);
}

// What read an input that its composite has lost reads nothing.
void dropLostInputs(Draft& draft, std::size_t index, Place composite) {
  const References& inputs = draft.member(composite).inputs;
  if (inputs.list.size() == draft.document().member(composite).inputs.list.size()) return;
  const std::vector<std::string>& names = draft.document().scopes[index].inputNames;
  const auto survivor = [&](const Reference& reference) {
    const bool fed = inputs.form == InputForm::List ||
                     std::ranges::contains(inputs.list, reference.text, &Reference::alias);
    return !fed && !reference.member && std::ranges::contains(names, reference.text)
               ? std::nullopt
               : std::optional(reference);
  };
  for (DraftMember& member : draft.scope(index).members) rewire(member.inputs, isJoin(member.node), survivor);
  rewire(draft.scope(index).outputs, false, survivor);
}

void checkNewName(Draft& draft, const Step& step, const std::string& name) {
  const auto refuse = [&](std::string message, std::string remedy) {
    refuseEdit("bad-name", std::move(message), std::move(remedy), step.typeRange);
  };
  if (name.find_first_not_of(' ') == std::string::npos) refuse("A step needs a name.", "Type one.");
  const bool isType = draft.names().isType(name);
  if (!name.contains('.') && !isType && !draft.names().isTaken(name)) return;
  refuse(name.contains('.') ? "Beam takes a dot in a name for the start of an output's tag."
         : isType           ? quote(name) + " is the type of a transform, and Beam would mix up the two."
                            : "The name " + quote(name) + " is taken.",
         "Try " + quote(draft.names().claim(name)) + ".");
}

Edits placeSteps(const Document& document, const std::vector<Position>& positions) {
  return editTree(document, [&] {
    std::vector<std::pair<std::string, Position>> named;
    for (StepId step = 0; step < positions.size(); ++step)
      named.emplace_back(document.steps[step].name, positions[step]);
    Node root = document.root;
    savePositions(root, named);
    return root;
  });
}

}  // namespace

Edits addStep(const Document& document, const NewStep& step) {
  return editGraph(document, [&](Draft& draft) {
    const std::size_t scope = step.inputs.empty() ? 0 : scopeForReaderOf(document, step.inputs.front());
    wireInputs(draft, draft.add(scope, newMember(draft, step)), step);
  });
}

Edits insertStep(const Document& document, const NewStep& step, StepId to, std::size_t slot) {
  return editGraph(document, [&](Draft& draft) {
    const Place reader = document.steps[to].place;
    const std::size_t reference = referenceAt(document, to, slot);
    const Place place = draft.add(reader.scope, newMember(draft, step), reader.member);
    putOnWire(draft, place, reader, reference);
    wireInputs(draft, place, step);
  });
}

Edits insertStep(const Document& document, StepId step, StepId to, std::size_t slot) {
  return editGraph(document, [&](Draft& draft) {
    const Place reader = document.steps[to].place;
    const Step& inserted = document.steps[step];
    if (inserted.place.scope != reader.scope)
      refuseEdit("composite-border", quote(inserted.name) + " and this wire are not in the same composite.",
                 "Add a new step on the wire instead.", inserted.typeRange);
    putOnWire(draft, inserted.place, reader, referenceAt(document, to, slot));
  });
}

Edits removeSteps(const Document& document, std::span<const StepId> steps) {
  return editGraph(document, [&](Draft& draft) {
    for (const StepId step : steps) draft.member(document.steps[step].place).removed = true;
    for (std::size_t index = document.scopes.size(); index-- > 0;) {
      DraftScope& scope = draft.scope(index);
      const std::optional<Place> parent = document.scopes[index].parent;
      if (parent && !scope.members.empty() && std::ranges::all_of(scope.members, &DraftMember::removed))
        draft.member(*parent).removed = true;
      bypassRemoved(draft, index);
    }
    for (std::size_t index = 0; index < document.scopes.size(); ++index)
      if (const std::optional<Place> parent = document.scopes[index].parent)
        dropLostInputs(draft, index, *parent);
  });
}

Edits renameStep(const Document& document, StepId step, std::string_view name) {
  if (name == document.steps[step].name) return {};
  return editGraph(document, [&](Draft& draft) {
    checkNewName(draft, document.steps[step], std::string(name));
    draft.member(document.steps[step].place)
        .node.set("name", Node::ofText(std::string(name)), {"input", "config"});
  });
}

Edits moveSteps(const Document& document, std::span<const std::pair<StepId, Position>> moves) {
  const std::vector<Position> before = stepPositions(document);
  std::vector<Position> positions = before;
  for (const auto& [step, position] : moves) positions[step] = position;
  return positions == before ? Edits() : placeSteps(document, positions);
}

Edits layOutSteps(const Document& document) {
  const std::vector<Position> positions = automaticPositions(document);
  return positions == stepPositions(document) ? Edits() : placeSteps(document, positions);
}

}  // namespace tenon
