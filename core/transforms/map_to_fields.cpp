#include <algorithm>

#include "core/base/wording.hpp"
#include "core/table/beam_objects.hpp"
#include "core/transforms/catalogue.hpp"
#include "core/transforms/objects_as_text.hpp"
#include "core/transforms/options.hpp"
#include "core/transforms/output_type.hpp"

namespace tenon {
namespace {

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
    auto projection = bindObjectAsText(binding, entry).or_else([&] { return binding.projection(value); });
    if (!projection) continue;
    schema.push_back(projectedField(name.text, *projection, binding.input()));
    const yaml::Node* declared = value.find("output_type");
    if (declared != nullptr && isBeamObject(schema.back()))
      binding.error("wrong-type", declared->range,
                    "No 'output_type' describes one of Beam's times or windows.",
                    "Remove it, or convert the value, as with .to_rfc3339(), float(...) or str(...).");
    else if (declared != nullptr)
      applyOutputType(binding, *declared, *projection, schema.back());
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
                      .required = true},
                     errorHandlingParam()},
          .bind = bindMapToFields};
}

}  // namespace tenon
