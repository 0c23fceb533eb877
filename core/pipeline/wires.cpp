#include "core/pipeline/wires.hpp"

#include <algorithm>

#include "core/base/wording.hpp"
#include "core/pipeline/sql_aliases.hpp"
#include "core/pipeline/tree_edit.hpp"
#include "core/pipeline/wiring.hpp"

namespace tenon {
namespace {

std::string sourceName(Draft& draft, std::size_t scope, const Reference& source) {
  if (!source.member) return source.text;
  const std::vector<std::string> names = referenceNames(draft.member({scope, *source.member}).node);
  return names.empty() ? "" : names.front();
}

// Beam runs a composite as one transform, so a cycle is one among the members of a scope.
void checkNoCycle(Draft& draft, Place to, const Reference& source) {
  const DraftScope& scope = draft.scope(to.scope);
  std::vector<bool> seen(scope.members.size());
  std::vector<const Reference*> pending = {&source};
  while (!pending.empty()) {
    const std::optional<std::size_t> member = pending.back()->member;
    pending.pop_back();
    if (!member || seen[*member]) continue;
    seen[*member] = true;
    for (const Reference& input : scope.members[*member].inputs.list) pending.push_back(&input);
  }
  if (!seen[to.member]) return;
  const std::string reader = quote(sourceName(draft, to.scope, {.member = to.member}));
  refuseEdit("cycle",
             source.member == to.member ? reader + " cannot read itself."
                                        : quote(sourceName(draft, to.scope, source)) + " comes after " +
                                              reader + ", so this would make a cycle.",
             "Choose a step that comes earlier.", draft.member(to).node.range);
}

void giveAliases(Draft& draft, std::size_t scope, References& inputs) {
  std::vector<std::string> taken;
  for (const Reference& input : inputs.list) taken.push_back(input.alias);
  for (Reference& input : inputs.list)
    if (input.alias.empty()) taken.push_back(input.alias = freeAlias(sourceName(draft, scope, input), taken));
  inputs.form = InputForm::Map;
}

std::vector<Reference> referencesAcrossBorders(const Document& document, std::size_t scope) {
  std::vector<Reference> references;
  for (const std::string& name : document.scopes[scope].inputNames) references.push_back({.text = name});
  const std::vector<Member>& members = document.scopes[scope].members;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const std::optional<std::size_t> inner = members[i].scope;
    if (!inner) continue;
    const std::vector<Reference>& outputs = document.scopes[*inner].outputs.list;
    for (const Reference& output : outputs)
      references.push_back({.member = i, .tag = outputs.size() > 1 ? output.alias : ""});
  }
  return references;
}

}  // namespace

bool isJoin(const yaml::Node& transform) { return transform.textOf("type") == "Join"; }

std::optional<Reference> findReference(const Document& document, StepId from, std::size_t scope) {
  if (const Place place = document.steps[from].place; place.scope == scope)
    return Reference{.member = place.member};
  for (const Reference& reference : referencesAcrossBorders(document, scope)) {
    const std::vector<Input> sources = followReference(document, scope, reference);
    if (sources.size() == 1 && sources.front().step == from && sources.front().tag.empty()) return reference;
  }
  return std::nullopt;
}

Reference referenceTo(const Document& document, StepId from, std::size_t scope) {
  if (auto reference = findReference(document, from, scope)) return *std::move(reference);
  refuseEdit("composite-border",
             quote(document.steps[from].name) + " is on the other side of a composite's border.",
             "Name it in the composite's 'input' or 'output' first, in the YAML text.",
             document.steps[from].typeRange);
}

std::size_t referenceAt(const Document& document, StepId step, std::size_t slot) {
  const Input& input = inputAt(document, step, slot);
  if (std::ranges::count(document.steps[step].inputs, input.reference, &Input::reference) > 1)
    refuseEdit("composite-border", "This wire is one of a list that the composite takes as its input.",
               "Change the composite's 'input' in the YAML text.", input.range);
  return input.reference;
}

void addWire(Draft& draft, Place to, Reference source) {
  checkNoCycle(draft, to, source);
  DraftMember& reader = draft.member(to);
  References& inputs = reader.inputs;
  const bool flattens = reader.node.textOf("type") == "Flatten";
  if (!flattens && !isJoin(reader.node)) inputs = {};
  source.alias.clear();
  inputs.list.push_back(std::move(source));
  if (isJoin(reader.node) || inputs.form == InputForm::Map)
    giveAliases(draft, to.scope, inputs);
  else
    inputs.form = inputs.list.size() > 1 ? InputForm::List : InputForm::Single;
}

void replaceWire(Draft& draft, Place to, std::size_t reference, Reference source) {
  checkNoCycle(draft, to, source);
  Reference& input = draft.member(to).inputs.list[reference];
  source.alias = input.alias;
  if (source.member != input.member || source.tag != input.tag || !source.member) input = std::move(source);
}

void rewire(References& references, bool keepsAliases,
            const std::function<std::optional<Reference>(const Reference&)>& survivor) {
  std::vector<Reference> kept;
  for (const Reference& reference : references.list) {
    std::optional<Reference> source = survivor(reference);
    if (source || (keepsAliases && references.form == InputForm::Map))
      kept.emplace_back(std::move(source).value_or(Reference{})).alias = reference.alias;
  }
  references.list = std::move(kept);
  if (references.list.empty()) references.form = InputForm::None;
}

}  // namespace tenon
