#include "core/transforms/beam_only.hpp"

#include <algorithm>

#include "core/base/wording.hpp"
#include "core/transforms/beam_catalogue.hpp"
#include "core/transforms/own_providers.hpp"
#include "core/transforms/stand_ins.hpp"
#include "core/transforms/windowing.hpp"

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
    Diagnostic& warning =
        binding.add({.code = "unlisted-option",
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
    if (param.required && step.config->find(param.key) == nullptr &&
        !std::ranges::contains(misspelt, param.key))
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

const TransformSpec& readerOfStandIn(const Step& step, const std::string& path) {
  if (const TransformSpec* named = specForFile(path, Category::Read)) return *named;
  const TransformSpec* own = findSpec(step.type);
  return own != nullptr && own->category == Category::Read && !own->extensions.empty()
             ? *own
             : *findSpec("ReadFromCsv");
}

// The stand-in of a remote file is read with that step's options, if it has the same format. Its problems are
// only warnings, since the pipeline does not depend on it.
BoundStep readStandIn(Binding& binding, const yaml::Node& path) {
  BoundStep read;
  read.blame = binding.bound().blame;
  Binding reading(binding.document(), binding.step(), binding.context(), read);
  const TransformSpec& reader = readerOfStandIn(binding.step(), path.text);
  reading.setInputs({});
  reading.acceptOption("path", path);
  for (const ParamSpec& param : reader.params)
    if (const yaml::Node* value = binding.option(param.key);
        value != nullptr && param.key != "path" && reader.type == binding.step().type)
      reading.acceptOption(param.key, *value);
  if (path.text.empty() || !path.isScalar() || path.text.contains("://"))
    reading.error("bad-path", path.range, "It is not the path of a local file.",
                  "Name one, such as sample.csv.");
  else
    reader.bind(reading);
  for (Diagnostic problem : reading.diagnostics()) {
    if (problem.severity == Severity::Error) {
      problem.code = "bad-stand-in";
      problem.message = "The stand-in cannot be used. " + problem.message;
      read.report.schema.reset();
    }
    problem.severity = Severity::Warning;
    problem.fix.reset();
    binding.add(std::move(problem));
  }
  return read;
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

void finishBeamOnly(Binding& binding) {
  const yaml::Node* path = standInOf(binding.document(), binding.step());
  BoundStep& bound = binding.bound();
  if (path == nullptr || hasErrors(binding.diagnostics()) || !takesStandIn(binding.step(), bound.report, {}))
    return;
  BoundStep read = readStandIn(binding, *path);
  if (!read.report.schema) {
    bound.report.inputFile = std::move(read.report.inputFile);
    return;
  }
  Step source = binding.step();
  source.inputs.clear();
  Binding windowing(binding.document(), source, binding.context(), read);
  bindWindows(windowing, {});
  read.report = {.schema = std::move(read.report.schema),
                 .summary = std::move(bound.report.summary),
                 .inputFile = std::move(read.report.inputFile),
                 .inputs = std::move(read.report.inputs),
                 .outputs = std::move(bound.report.outputs)};
  read.owner = bound.owner;
  read.standsIn = true;
  read.bypassed = std::move(bound.inputs);
  bound = std::move(read);
  binding.add({.code = std::string(kStandIn),
               .range = binding.step().typeRange,
               .message = "Previews take this step's rows from the stand-in " + quote(path->text) + ".",
               .remedy = "Run the pipeline on Beam for the real ones.",
               .severity = Severity::Warning});
}

}  // namespace tenon
