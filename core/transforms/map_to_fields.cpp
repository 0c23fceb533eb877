#include <algorithm>

#include "core/base/wording.hpp"
#include "core/transforms/catalogue.hpp"
#include "core/transforms/options.hpp"

namespace tenon {
namespace {

struct DeclaredType {
  std::string word;
  Type type;
};

const std::vector<DeclaredType>& declaredTypes() {
  static const std::vector<DeclaredType> kTypes{{"string", Type::Text},   {"integer", Type::Int},
                                                {"number", Type::Double}, {"boolean", Type::Bool},
                                                {"array", Type::Nested},  {"object", Type::Nested}};
  return kTypes;
}

// `output_type` checks and never converts. It is a word, `{type: word, nullable: true}` or `{type: [word,
// 'null']}`.
void checkOutputType(Binding& binding, const std::string& name, const yaml::Node& declared,
                     Projection& projection) {
  const yaml::Node* type = declared.isScalar() ? &declared : declared.find("type");
  const yaml::Node* nullable = declared.find("nullable");
  bool allowsNull = nullable != nullptr && nullable->integer != 0;
  if (type != nullptr && type->items.size() == 2 &&
      std::ranges::contains(type->items, "null", &yaml::Node::text)) {
    type = &type->items[type->items[0].text == "null" ? 1 : 0];
    allowsNull = true;
  }
  if (type == nullptr) type = &declared;

  const auto wanted = std::ranges::find(declaredTypes(), type->text, &DeclaredType::word);
  if (wanted == declaredTypes().end()) {
    std::vector<std::string> words;
    for (const DeclaredType& known : declaredTypes()) words.push_back(known.word);
    binding.unknownName("bad-option", type->text, type->range,
                        "'output_type' cannot be " + quote(type->text) + ".", words);
    return;
  }
  if (commonType(projection.type, wanted->type) != wanted->type) {
    const auto actual = std::ranges::find(
        declaredTypes(), isJson(projection.type) ? Type::Nested : projection.type, &DeclaredType::type);
    binding
        .error("wrong-output-type", type->range,
               quote(name) + " is declared as " + wanted->word + ", but its expression gives " +
                   actual->word + ".",
               "Declare it as " + actual->word + ", or convert it with int(...), float(...) or str(...).")
        .fix = Fix{"Use " + quote(actual->word), {{type->range, actual->word}}};
    return;
  }
  if (projection.type != Type::TextList) projection.type = wanted->type;
  const auto* computed = std::get_if<Computation>(&projection.from);
  if (allowsNull || (computed != nullptr && !computed->expression.mayBeNull())) return;
  projection.forbidsNull =
      blamed({.code = "unexpected-null",
              .message = quote(name) + " is null in this row, which its 'output_type' does not allow.",
              .remedy = "Declare it as {type: " + wanted->word + ", nullable: true}."},
             binding.blame(declared.range));
}

void keepInputFields(Binding& binding, Schema& schema, ProjectStep& project) {
  FieldMask dropped(binding.input().size());
  for (const yaml::Node& name : binding.names("drop"))
    if (const auto field = binding.field(binding.input(), name.text, name.range)) dropped[*field] = true;
  for (std::size_t c = 0; c < dropped.size(); ++c) {
    if (dropped[c]) continue;
    schema.push_back(binding.input()[c]);
    project.projections.push_back({c, schema.back().type});
  }
}

void bindMapToFields(Binding& binding) {
  Schema schema;
  ProjectStep project;
  if (binding.flag("append"))
    keepInputFields(binding, schema, project);
  else if (!binding.names("drop").empty())
    binding.error("bad-option", binding.option("drop")->range,
                  "'drop' only works together with 'append: true'.",
                  "Add 'append: true', or remove 'drop': without 'append', only the listed fields are kept.");

  const yaml::Node* fields = binding.option("fields");
  if (fields == nullptr) return;
  std::string& summary = binding.bound().report.summary;
  for (const yaml::Entry& entry : fields->entries) {
    const yaml::Node& name = entry.key;
    const yaml::Node& value = entry.value;
    summary += (summary.empty() ? "" : ", ") + name.text;
    if (findField(schema, name.text))
      binding.error("duplicate-field", name.range, "The input already has a field " + quote(name.text) + ".",
                    "To replace it, list it under 'drop' as well. Otherwise choose another name.");
    binding.refuseOtherKeys(value, {"expression", "output_type", "callable", "path", "name"});
    auto projection = binding.projection(value);
    if (!projection) continue;
    if (const yaml::Node* declared = value.find("output_type"))
      checkOutputType(binding, name.text, *declared, *projection);
    schema.push_back(projectedField(name.text, *projection, binding.input()));
    project.projections.push_back(*std::move(projection));
  }
  if (schema.empty() && binding.canFinish())
    binding.error("no-fields", fields->range, "This step would give no fields.",
                  "Add a field, or keep the input's with 'append: true'.");
  binding.finish(std::move(schema), std::move(project));
}

}  // namespace

TransformSpec mapToFieldsSpec() {
  return {.type = "MapToFields",
          .title = "Map fields",
          .summary = "Computes, renames, chooses and drops fields.",
          .synonyms = {"select", "calculate", "formula", "rename", "add column", "project"},
          .params = {languageParam(),
                     {.key = "append",
                      .title = "Keep the input's fields",
                      .help = "The new fields then come after them.",
                      .kind = ParamKind::Flag},
                     {.key = "drop",
                      .title = "Except",
                      .help = "Input fields to leave out. Drop a field to define it anew.",
                      .kind = ParamKind::Columns},
                     {.key = "fields",
                      .title = "Fields",
                      .help = "A name and a Python expression for each, such as total: price * qty.",
                      .kind = ParamKind::Expressions,
                      .required = true}},
          .bind = bindMapToFields};
}

}  // namespace tenon
