#include "core/transforms/beam_only.hpp"

#include <algorithm>

#include "core/base/wording.hpp"
#include "core/transforms/beam_catalogue.hpp"
#include "core/transforms/own_providers.hpp"

namespace tenon {
namespace {

// "ReadFromOrc" is no slip for "ReadFromCsv", though most of their letters agree, so a shared verb is left
// out.
std::optional<std::string> intendedType(std::string_view type) {
  std::string_view verb;
  for (const std::string_view known : {"ReadFrom", "WriteTo"})
    if (type.starts_with(known)) verb = known;
  std::vector<std::string> candidates;
  for (const std::span<const TransformSpec> specs : {transformSpecs(), beamOnlySpecs()})
    for (const TransformSpec& spec : specs)
      if (spec.type.starts_with(verb)) candidates.push_back(spec.type.substr(verb.size()));
  return closestName(type.substr(verb.size()), candidates).transform([&](const std::string& rest) {
    return std::string(verb) + rest;
  });
}

// Only warnings: the Beam that runs the step may be newer than the catalogue.
void doubtOptions(Binding& binding, const TransformSpec& spec) {
  const Step& step = binding.step();
  std::vector<std::string> keys;
  for (const ParamSpec& param : spec.params) keys.push_back(param.key);
  std::vector<std::string> misspelt;
  for (const yaml::Entry& option : step.config->entries) {
    const std::string& key = option.key.text;
    if (beamTakesOption(step.type, key) || key == "output_schema" || option.key.templated) continue;
    Diagnostic& warning = binding.add({.code = "unlisted-option",
                                       .range = option.key.range,
                                       .message = "Tenon knows of no option " + quote(key) + " for " + step.type + ".",
                                       .remedy = "Check that your Beam has it. It is kept as written.",
                                       .severity = Severity::Warning});
    if (const auto intended = closestName(key, keys); intended && step.config->find(*intended) == nullptr) {
      warning.remedy = "Did you mean " + quote(*intended) + "?";
      warning.fix = Fix{"Use " + quote(*intended), {{option.key.range, *intended}}};
      misspelt.push_back(*intended);
    }
  }
  for (const ParamSpec& param : spec.params)
    if (param.required && step.config->find(param.key) == nullptr && !std::ranges::contains(misspelt, param.key))
      binding.add({.code = "unset-option",
                   .range = step.typeRange,
                   .message = "On Beam, " + step.type + " needs the option " + quote(param.key) + ".",
                   .remedy = "Add it under 'config'.",
                   .severity = Severity::Warning});
}

// Never an address, which may hold a password.
std::string subjectOf(const Step& step) {
  for (const char* key : {"table", "topic", "subscription", "queue", "collection", "stream_name"})
    if (const std::string_view name = step.config->textOf(key); !name.empty())
      return std::string(name.substr(name.rfind('/') + 1));
  return {};
}

}  // namespace

void bindUnknownType(Binding& binding) {
  const Step& step = binding.step();
  Diagnostic& note = binding.runsOnBeamOnly(step.typeRange, "the transform " + quote(step.type));
  if (provisionOf(binding.document(), step.type) != Provision::BuiltIn) return;
  if (const TransformSpec* spec = describeType(step.type)) {
    binding.bound().report.summary = subjectOf(step);
    doubtOptions(binding, *spec);
  } else if (const auto intended = intendedType(step.type)) {
    note.remedy = "Did you mean " + quote(*intended) + "?";
    note.fix = Fix{"Use " + quote(*intended), {{step.typeRange, *intended}}};
  }
}

void finishBeamOnly(Binding& /*binding*/) {}

}  // namespace tenon
