#include "ui/document/output_ports.hpp"

#include "core/base/wording.hpp"
#include "core/pipeline/tree_edit.hpp"
#include "core/pipeline/wires.hpp"

namespace tenon::ui {

OutputPort OutputPort::named(const Document& document, const std::string& name) {
  const std::size_t dot = name.rfind('.');
  if (dot == std::string::npos || document.find(name) || !document.find(name.substr(0, dot))) return {name};
  return {name.substr(0, dot), name.substr(dot + 1)};
}

OutputPort OutputPort::of(const Document& document, const Input& input) {
  return {document.steps[input.step.value_or(0)].name, input.tag};
}

Edits connectOutput(const Document& document, StepId from, const std::string& tag, StepId to,
                    std::optional<std::size_t> slot) {
  if (tag.empty()) return connect(document, from, to, slot);
  return editGraph(document, [&](tenon::Draft& draft) {
    const Step& source = document.steps[from];
    const Step& reader = document.steps[to];
    if (source.place.scope != reader.place.scope)
      refuseEdit("composite-border", quote(source.name) + " is on the other side of a composite's border.",
                 "Name its output in the composite's 'input' or 'output' first, in the YAML text.",
                 source.typeRange);
    const Reference output{.member = source.place.member, .tag = tag};
    if (slot && *slot != reader.inputs.size())
      replaceWire(draft, reader.place, referenceAt(document, to, *slot), output);
    else
      tenon::addWire(draft, reader.place, output);
  });
}

}  // namespace tenon::ui
