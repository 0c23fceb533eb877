// Before it runs, Beam holds a JSON Schema against its own types, and more strictly than JSON Schema does:
// each must name the very type, and say what is inside it.
#include "core/beam/python_fields.hpp"
#include "core/beam/rules.hpp"
#include "core/transforms/validation.hpp"

namespace tenon::beam {
namespace {

void spellOutTypes(yaml::Node& schema, const Field& field) {
  const std::string_view type = field.type == Type::Null ? "string" : jsonTypeOf(field);
  if (type.empty() || schema.kind != yaml::Kind::Map) return;
  if (schema.textOf("type") != type) schema.set("type", yaml::Node::ofText(std::string(type)));
  const char* inside = type == "array" ? "items" : type == "object" ? "properties" : nullptr;
  if (inside == nullptr) return;
  if (schema.find(inside) == nullptr) schema.set(inside, yaml::Node::ofMap({}));
  if (type == "array") return spellOutTypes(*schema.find(inside), itemOf(field));
  for (const Field& part : field.detail.parts)
    if (yaml::Node* rules = schema.find(inside)->find(part.name)) spellOutTypes(*rules, part);
}

void reviewSchema(StepReview& review, std::string_view key) {
  yaml::Node* schema = review.rewrite.config.find(key);
  if (schema == nullptr || schema->entries.empty()) return;
  const yaml::Node written = *schema;
  spellOutTypes(*schema, {"", Type::Nested, {.form = Detail::Form::Row, .parts = review.bound().schema()}});
  if (yaml::sameValue(written, *schema)) return;
  review.differ(
      "beam-schema-types", StepReview::When::Always,
      "Beam refuses a schema unless it gives each value's exact type, such as integer and not number.",
      "Export writes those types into it.", written.range);
  review.fixTitle = "Write the exact types";
}

}  // namespace

void reviewSchemas(StepReview& review) {
  if (review.step().type == "ValidateWithSchema") reviewSchema(review, "schema");
  const yaml::Node* schema = review.step().config->find("output_schema");
  if (schema == nullptr) return;
  if (!review.rewrite.after) return reviewSchema(review, "output_schema");

  // The rows that it describes are about to come from another step.
  const std::string& name = review.step().name;
  review.rewrite = {.step = review.rewrite.step,
                    .config = *review.step().config,
                    .after = {{"ValidateWithSchema", name, "The 'output_schema' of the step before.",
                               blockMap({{"schema", *schema}})}},
                    .newName = name + " unchecked"};
  review.rewrite.config.erase("output_schema");
}

}  // namespace tenon::beam
