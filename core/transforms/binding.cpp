#include "core/transforms/binding.hpp"

#include <algorithm>

#include "core/base/wording.hpp"

namespace tenon {
namespace {

// YAML has already turned `true`, `null` and `010` into values, which Beam then prints as Python.
std::string pythonText(const yaml::Node& scalar) {
  switch (scalar.kind) {
    case yaml::Kind::Null: return "None";
    case yaml::Kind::Bool: return scalar.integer != 0 ? "True" : "False";
    case yaml::Kind::Int: return std::to_string(scalar.integer);
    default: return scalar.text;
  }
}

}  // namespace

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

std::optional<Computation> Binding::computation(const yaml::Node& node, Use use) {
  for (const char* key : {"callable", "path"}) {
    if (const yaml::Node* code = node.find(key)) {
      runsOnBeamOnly(code->range, "a Python function");
      return std::nullopt;
    }
  }
  const yaml::Node* scalar = node.isScalar() ? &node : node.find("expression");
  if (scalar == nullptr || !scalar->isScalar()) {
    error("bad-option", node.range, "This is not an expression.",
          "Write it as text, in quotes if it starts with a bracket or a brace.");
    return std::nullopt;
  }
  if (!knowsInputs_) return std::nullopt;

  const std::string text =
      findField(input(), scalar->text) ? fieldReference(scalar->text) : pythonText(*scalar);
  auto compiled = use == Use::Condition ? Expression::compileCondition(text, input())
                                        : Expression::compile(text, input());
  if (compiled) {
    for (const Diagnostic& warning : compiled->warnings()) add(placeInDocument(warning, *scalar));
    return Computation{*std::move(compiled), blame(scalar->range)};
  }
  add(placeInDocument(std::move(compiled).error(), *scalar));
  return std::nullopt;
}

// The error counts bytes of the expression, which quoting and folding may have moved.
Diagnostic Binding::placeInDocument(Diagnostic error, const yaml::Node& scalar) const {
  const auto [begin, end] = scalar.range;
  if (error.fix && scalar.kind == yaml::Kind::Text)
    error.fix->edits = {{scalar.range, yaml::scalar(applyEdits(scalar.text, error.fix->edits))}};
  else
    error.fix.reset();
  const std::size_t found = std::string_view(document_.text).substr(begin, end - begin).find(scalar.text);
  if (found == std::string_view::npos || scalar.kind != yaml::Kind::Text)
    error.range = scalar.range;
  else
    error.range = {begin + found + error.range.begin, begin + found + error.range.end};
  return error;
}

std::optional<Projection> Binding::projection(const yaml::Node& node) {
  auto computed = computation(node);
  if (!computed) return std::nullopt;
  const Type type = computed->expression.type();
  if (const auto field = computed->expression.asField()) return Projection{*field, type};
  return Projection{*std::move(computed), type};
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
