#include "core/transforms/binding.hpp"

#include <algorithm>

#include "core/base/wording.hpp"

namespace tenon {

void Binding::setInputs(std::vector<const Schema*> inputs) {
  inputs_ = std::move(inputs);
  knowsInputs_ = true;
}

const yaml::Node* Binding::option(std::string_view key) const {
  for (const auto& [known, value] : options_)
    if (known == key) return value;
  return nullptr;
}

bool Binding::flag(std::string_view key) const { return option(key) != nullptr && option(key)->integer != 0; }

std::span<const yaml::Node> Binding::names(std::string_view key) const {
  const yaml::Node* value = option(key);
  if (value == nullptr) return {};
  return value->isScalar() ? std::span(value, 1) : std::span(value->items);
}

std::optional<std::size_t> Binding::field(const Schema& schema, const std::string& name, SourceRange range,
                                          const std::string& owner) {
  const auto position = findField(schema, name);
  const bool isReported = std::ranges::any_of(diagnostics_, [&](const Diagnostic& known) {
    return known.range == range && known.message.starts_with(owner);
  });
  if (!position && knowsInputs_ && !isReported)
    unknownName("unknown-field", name, range, owner + " has no field " + quote(name) + ".",
                fieldNames(schema));
  return position;
}

Edits Binding::editConfig(const std::string& key, const yaml::Node& value) const {
  return setConfig(document_, static_cast<StepId>(&step_ - document_.steps.data()), {key}, value);
}

Diagnostic& Binding::add(Diagnostic diagnostic) {
  diagnostic.step = step_.name;
  return diagnostics_.emplace_back(std::move(diagnostic));
}

Diagnostic& Binding::error(std::string code, SourceRange range, std::string message, std::string remedy) {
  return add(
      {.code = std::move(code), .range = range, .message = std::move(message), .remedy = std::move(remedy)});
}

void Binding::unknownName(std::string code, const std::string& name, SourceRange range, std::string message,
                          std::span<const std::string> candidates) {
  Diagnostic& added = error(std::move(code), range, std::move(message), suggestName(name, candidates));
  if (const auto match = closestName(name, candidates))
    added.fix = Fix{"Use " + quote(*match), {{range, yaml::scalar(*match)}}};
}

void Binding::refuseOtherKeys(const yaml::Node& map, const std::vector<std::string>& known) {
  for (const yaml::Entry& entry : map.entries)
    if (!std::ranges::contains(known, entry.key.text))
      unknownName("unknown-option", entry.key.text, entry.key.range,
                  step_.type + " has no option " + quote(entry.key.text) + " here.", known);
}

Diagnostic& Binding::runsOnBeamOnly(SourceRange range, const std::string& feature) {
  bound_.report.state = StepState::BeamOnly;
  return add({.code = std::string(kBeamOnly),
              .range = range,
              .message = "Tenon cannot run " + feature + ", so this step runs on Beam only.",
              .remedy = "Run the pipeline on Beam, or preview the steps before this one.",
              .severity = Severity::Warning});
}

bool Binding::canFinish() const {
  return knowsInputs_ && bound_.report.state == StepState::Ready && !hasErrors(diagnostics_);
}

void Binding::finish(Schema schema, Work work) {
  if (!canFinish()) return;
  bound_.report.schema = std::move(schema);
  bound_.work = std::move(work);
}

}  // namespace tenon
