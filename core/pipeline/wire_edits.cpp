#include <algorithm>

#include "core/pipeline/edits.hpp"
#include "core/pipeline/join_edits.hpp"
#include "core/pipeline/tree_edit.hpp"
#include "core/pipeline/wires.hpp"

namespace tenon {

Edits connect(const Document& document, StepId from, StepId to, std::optional<std::size_t> slot) {
  return editGraph(document, [&](Draft& draft) {
    const Step& reader = document.steps[to];
    Reference source = referenceTo(document, from, reader.place.scope);
    if (slot && *slot != reader.inputs.size())
      replaceWire(draft, reader.place, referenceAt(document, to, *slot), std::move(source));
    else
      addWire(draft, reader.place, std::move(source));
  });
}

Edits disconnect(const Document& document, StepId step, std::size_t slot) {
  return editGraph(document, [&](Draft& draft) {
    DraftMember& reader = draft.member(document.steps[step].place);
    const Reference* lost = &reader.inputs.list[referenceAt(document, step, slot)];
    if (isJoin(reader.node) && reader.inputs.form == InputForm::Map)
      forgetJoinAlias(reader.node, draft.root(), document.steps[step].name, lost->alias);
    rewire(reader.inputs, false,
           [&](const Reference& input) { return &input == lost ? std::nullopt : std::optional(input); });
  });
}

Edits moveInput(const Document& document, StepId step, std::size_t slot, std::size_t newSlot) {
  return editGraph(document, [&](Draft& draft) {
    std::vector<Reference>& inputs = draft.member(document.steps[step].place).inputs.list;
    const auto from = inputs.begin() + static_cast<std::ptrdiff_t>(referenceAt(document, step, slot));
    const auto to = inputs.begin() + static_cast<std::ptrdiff_t>(referenceAt(document, step, newSlot));
    if (from < to)
      std::rotate(from, from + 1, to + 1);
    else
      std::rotate(to, from, from + 1);
  });
}

std::vector<std::pair<std::string, std::size_t>> readersOf(const Document& document, StepId step) {
  std::vector<std::pair<std::string, std::size_t>> readers;
  for (const Step& reader : document.steps)
    for (std::size_t slot = 0; slot < reader.inputs.size(); ++slot)
      if (reader.inputs[slot].step == step) readers.emplace_back(reader.name, slot);
  return readers;
}

}  // namespace tenon
