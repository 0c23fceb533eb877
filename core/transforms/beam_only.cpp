#include "core/transforms/beam_only.hpp"

#include "core/base/wording.hpp"
#include "core/transforms/spec.hpp"

namespace tenon {
namespace {

// "ReadFromAvro" is no slip for "ReadFromCsv", though most of their letters agree, so a shared verb is left
// out.
std::optional<std::string> intendedType(std::string_view type) {
  std::string_view verb;
  for (const std::string_view known : {"ReadFrom", "WriteTo"})
    if (type.starts_with(known)) verb = known;
  std::vector<std::string> candidates;
  for (const TransformSpec& spec : transformSpecs())
    if (spec.type.starts_with(verb)) candidates.push_back(spec.type.substr(verb.size()));
  return closestName(type.substr(verb.size()), candidates).transform([&](const std::string& rest) {
    return std::string(verb) + rest;
  });
}

}  // namespace

void bindUnknownType(Binding& binding) {
  const Step& step = binding.step();
  Diagnostic& note = binding.runsOnBeamOnly(step.typeRange, "the transform " + quote(step.type));
  if (const auto intended = intendedType(step.type)) {
    note.remedy = "Did you mean " + quote(*intended) + "?";
    note.fix = Fix{"Use " + quote(*intended), {{step.typeRange, *intended}}};
  }
}

void finishBeamOnly(Binding& /*binding*/) {}

}  // namespace tenon
