#include "core/transforms/validation.hpp"

#include <numeric>

#include "core/base/wording.hpp"
#include "core/ops/row_functions.hpp"
#include "core/transforms/json_schema.hpp"
#include "core/transforms/json_values.hpp"
#include "core/transforms/options.hpp"

namespace tenon {
namespace {

// Reports what no row could pass, as Beam does before it runs.
void checkFit(Binding& binding, const yaml::Node& schema, const Field& field, const std::string& subject) {
  const std::string_view own = jsonTypeOf(field);
  if (own.empty()) return;
  const auto fits = [&](const yaml::Node& word) {
    return word.text == own || (word.text == "number" && own == "integer");
  };
  if (const auto words = typeWordsOf(schema); !words.empty() && std::ranges::none_of(words, fits)) {
    binding.error(
        "wrong-type", schema.find("type")->range,
        "The schema asks for " + words[0].text + ", but " + subject + " is of type " + std::string(own) + ".",
        "Change the schema, or convert the values in a step before this one.");
    return;
  }
  if (const yaml::Node* items = schema.find("items"); items != nullptr && own == "array")
    checkFit(binding, *items, itemOf(field), "an item of " + subject);
  if (own != "object") return;
  if (const yaml::Node* required = schema.find("required"))
    for (const yaml::Node& name : required->items)
      binding.field(field.detail.parts, name.text, name.range, "The row");
  const yaml::Node* others = schema.find("additionalProperties");
  for (const Field& part : field.detail.parts) {
    if (const yaml::Node* rules = yaml::findPath(schema, {"properties", part.name}))
      checkFit(binding, *rules, part, quote(part.name));
    else if (others != nullptr && others->kind == yaml::Kind::Bool && others->integer == 0)
      binding.error("unknown-field", others->range,
                    "The schema does not allow the field " + quote(part.name) + ".",
                    "List it under 'properties', or drop it in a step before this one.");
  }
}

// Makes a value what Beam validates: a row's nulls are left out, and a null row is an empty one. Returns
// false for a null list, on which Beam fails.
bool prepareValue(yaml::Node& value, const Field& field) {
  const std::string_view type = jsonTypeOf(field);
  if (field.type == Type::Double && value.kind == yaml::Kind::Int)
    value = yaml::Node::ofDouble(static_cast<double>(value.integer));
  if (type == "array") {
    const Field item = itemOf(field);
    return value.kind == yaml::Kind::List &&
           std::ranges::all_of(value.items, [&](yaml::Node& each) { return prepareValue(each, item); });
  }
  if (type != "object") return true;
  yaml::Node row{.kind = yaml::Kind::Map};
  for (const Field& part : field.detail.parts) {
    yaml::Node* given = value.find(part.name);
    yaml::Node cell = given != nullptr ? std::move(*given) : yaml::Node();
    if (!prepareValue(cell, part)) return false;
    if (cell.kind != yaml::Kind::Null)
      row.entries.push_back({yaml::Node::ofText(part.name), std::move(cell)});
  }
  value = std::move(row);
  return true;
}

std::optional<RowError> validateRow(const JsonSchema& schema, const Field& shape,
                                    std::span<const SharedValues> columns, std::size_t row) {
  yaml::Node value{.kind = yaml::Kind::Map};
  for (std::size_t c = 0; c < columns.size(); ++c)
    value.entries.push_back({yaml::Node::ofText(shape.detail.parts[c].name), treeOfCell(*columns[c], row)});
  if (!prepareValue(value, shape))
    return RowError{.code = "invalid-row",
                    .message = "This row has a null in place of a list, which Beam holds to fit no schema.",
                    .remedy = "Filter such rows out first, or send them to an output with 'error_handling'.",
                    .exception = pythonException("TypeError", "'NoneType' object is not iterable")};
  return schema.findFault(value).transform([](const std::string& fault) {
    constexpr std::size_t kLongestShown = 300;
    return RowError{
        .code = "invalid-row",
        .message = "This row does not fit the schema: " +
                   (fault.size() < kLongestShown ? printable(fault) : quote(fault)) + ".",
        .remedy = "Correct the data or the schema, or send such rows to an output with 'error_handling'.",
        .exception = "<ValidationError: " + pythonRepr(fault) + '>'};
  });
}

// `rows` is null while they are unknown.
void addValidation(Binding& binding, const yaml::Node& written, const Schema* rows) {
  const auto schema = std::make_shared<const JsonSchema>(written);
  if (const yaml::Node* keyword = schema->unsupported()) {
    binding.runsOnBeamOnly(keyword->range, "a schema with " + quote(keyword->text));
    return;
  }
  if (const yaml::Node* fault = written.kind == yaml::Kind::Map ? schema->malformed() : &written) {
    binding.error(
        "bad-option", fault->range, "JSON Schema does not allow this here.",
        "Write it as in {type: object, properties: {qty: {type: integer, minimum: 0}}, required: [qty]}.");
    return;
  }
  if (rows == nullptr || written.entries.empty()) return;
  const Field shape{"", Type::Nested, {.form = Detail::Form::Row, .parts = *rows}};
  checkFit(binding, written, shape, "a row");
  std::vector<std::size_t> fields(rows->size());
  std::ranges::iota(fields, 0);
  binding.bound().checks.push_back(checkByRow(
      std::move(fields),
      [schema, shape](std::span<const SharedValues> columns, std::size_t row) {
        return validateRow(*schema, shape, columns, row);
      },
      binding.blame(written.range)));
}

void bindValidateWithSchema(Binding& binding) {
  const yaml::Node* schema = binding.option("schema");
  if (schema == nullptr) return;
  if (const yaml::Node* properties = schema->find("properties"))
    binding.bound().report.summary = countOf(properties->entries.size(), "field");
  addValidation(binding, *schema, binding.knowsInputs() ? &binding.input() : nullptr);
  binding.finish(binding.input(), PassStep{});
}

}  // namespace

TransformSpec validateWithSchemaSpec() {
  return {
      .type = "ValidateWithSchema",
      .title = "Validate",
      .summary = "Holds each row against a JSON Schema.",
      .synonyms = {"check", "schema", "quality", "required", "constraint"},
      .params = {{.key = "schema",
                  .title = "Schema",
                  .help =
                      "A JSON Schema, such as {type: object, properties: {qty: {type: integer, minimum: 0}}, "
                      "required: [qty]}. A null counts as missing.",
                  .kind = ParamKind::Yaml,
                  .required = true},
                 errorHandlingParam()},
      .bind = bindValidateWithSchema};
}

void bindOutputSchema(Binding& binding) {
  const yaml::Node* schema = binding.step().config->find("output_schema");
  if (schema == nullptr || schema->kind == yaml::Kind::Null) return;
  const BoundStep& bound = binding.bound();
  if (!hasMainOutput(binding.step()) || std::holds_alternative<WriteStep>(bound.work))
    binding.error("bad-option", schema->range,
                  binding.step().type + " has no one output for 'output_schema' to check.",
                  "Put a ValidateWithSchema before this step.");
  else if (const yaml::Node* handling = schema->find("error_handling"))
    binding.error("bad-option", handling->range, "'error_handling' cannot stand inside 'output_schema'.",
                  "Move it beside that, or use a ValidateWithSchema after this step.");
  else
    addValidation(binding, *schema, bound.report.schema ? &*bound.report.schema : nullptr);
}

std::string_view jsonTypeOf(const Field& field) {
  if (field.type == Type::TextList || field.detail.form == Detail::Form::List) return "array";
  if (field.type == Type::Nested) return field.detail.form == Detail::Form::Row ? "object" : "";
  return field.type == Type::Null ? "" : outputTypeWord(field.type).value_or("");
}

Field itemOf(const Field& list) {
  if (list.detail.form != Detail::Form::List)
    return {list.name, list.type == Type::TextList ? Type::Text : list.type};
  return {list.name, list.detail.parts[0].type, list.detail.parts[0].detail};
}

}  // namespace tenon
