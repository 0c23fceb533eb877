#include "core/transforms/options.hpp"

#include <algorithm>

#include "core/base/wording.hpp"

namespace tenon {
namespace {

bool asksForBeam(Binding& binding, const TransformSpec& spec) {
  const Step& step = binding.step();
  for (const char* key : {"error_handling", "dependencies"})
    if (const yaml::Node* value = step.config->find(key);
        value != nullptr && !std::ranges::contains(spec.params, key, &ParamSpec::key))
      binding.runsOnBeamOnly(value->range, quote(key) + " on " + step.type);
  const yaml::Node* language = step.config->find("language");
  for (const char* other : {"sql", "calcite", "java", "javascript"})
    if (language != nullptr && language->text == other)
      binding.runsOnBeamOnly(language->range, "the language " + quote(other));
  return binding.bound().report.state == StepState::BeamOnly;
}

// What the value should have been, or nothing if it is fine.
std::optional<std::string> expectedShape(const ParamSpec& param, const yaml::Node& value) {
  const auto unless = [](bool isFine, const char* shape) {
    return isFine ? std::nullopt : std::optional<std::string>(shape);
  };
  switch (param.kind) {
    case ParamKind::InputPath:
    case ParamKind::OutputPath: return unless(value.isScalar() && !value.text.empty(), "the path of a file");
    case ParamKind::Text:
    case ParamKind::Choice:
    case ParamKind::Language: return unless(value.isScalar(), "text");
    case ParamKind::Flag: return unless(value.kind == yaml::Kind::Bool, "true or false");
    case ParamKind::Columns:
      return unless(value.kind != yaml::Kind::Map && std::ranges::all_of(value.items, &yaml::Node::isScalar),
                    "a list of field names");
    case ParamKind::Expressions:
      return unless(value.kind == yaml::Kind::Map, "a map, such as {total: price * qty}");
    case ParamKind::Aggregations:
      return unless(value.kind == yaml::Kind::Map, "a map, such as {total: {value: price, fn: sum}}");
    case ParamKind::Expression:
    case ParamKind::Yaml: break;
  }
  return std::nullopt;
}

void checkOption(Binding& binding, const ParamSpec& param, const yaml::Node& value) {
  const bool isChoice = param.kind == ParamKind::Choice || param.kind == ParamKind::Language;
  if (const auto shape = expectedShape(param, value))
    binding.error("bad-option", value.range, quote(param.key) + " must be " + *shape + ".", param.help);
  else if (isChoice && !std::ranges::contains(param.choices, value.text))
    binding.unknownName("bad-option", value.text, value.range,
                        quote(param.key) + " cannot be " + quote(value.text) + ".", param.choices);
  else
    binding.acceptOption(param.key, value);
}

}  // namespace

bool checkOptions(Binding& binding, const TransformSpec& spec) {
  if (asksForBeam(binding, spec)) return false;
  const Step& step = binding.step();
  std::vector<std::string> keys{"output_schema"};
  for (const ParamSpec& param : spec.params) keys.push_back(param.key);
  binding.refuseOtherKeys(*step.config, keys);

  for (const ParamSpec& param : spec.params) {
    const yaml::Node* value = step.config->find(param.key);
    const auto misspellsIt = [&](const yaml::Entry& entry) {
      return entry.key.text != param.key && closestName(entry.key.text, keys) == param.key;
    };
    if (value != nullptr && value->kind != yaml::Kind::Null)
      checkOption(binding, param, *value);
    else if (param.required && step.node->find(param.key) == nullptr &&
             std::ranges::none_of(step.config->entries, misspellsIt))
      binding.error("missing-option", step.typeRange,
                    spec.type + " needs " + quote(param.key) + " in its config.", param.help);
  }
  return true;
}

ParamSpec errorHandlingParam() {
  return {
      .key = "error_handling",
      .title = "Rows that fail",
      .help =
          "With {output: errors}, a row that fails goes to the output 'errors' instead of stopping the run. "
          "Add threshold: 0.1 to stop if more than a tenth do.",
      .kind = ParamKind::Yaml};
}

ParamSpec languageParam() {
  return {.key = "language",
          .title = "Language",
          .help = "Expressions mean what they mean in Python. Beam needs 'python' for all but the simplest.",
          .kind = ParamKind::Language,
          .choices = {"python", "generic"}};
}

}  // namespace tenon
