#include "core/transforms/columns.hpp"

#include <set>

#include "core/base/wording.hpp"
#include "core/transforms/field_types.hpp"

namespace tenon {
namespace {

std::string nameInFile(const yaml::Entry& column) {
  const yaml::Node* from = column.value.find("from");
  return (from != nullptr ? *from : column.key).text;
}

std::optional<Projection> columnOfTable(Binding& binding, const yaml::Entry& column, const Field& declared,
                                        const Schema& found) {
  const auto position = binding.field(found, nameInFile(column), column.key.range, "The file");
  if (!position) return std::nullopt;
  const Type type = found[*position].type;
  if (declared.type == Type::Text || commonType(type, declared.type) == declared.type)
    return Projection{*position, declared.type};
  binding.error("wrong-type", column.value.range,
                "The column " + quote(nameInFile(column)) + " is " + std::string(typeName(type)) +
                    " in the file, not " + std::string(typeName(declared.type)) + ".",
                "Correct the file, or declare the column as 'string'.");
  return std::nullopt;
}

Schema withDeclaredTypes(Binding& binding) {
  Schema fields = binding.input();
  const yaml::Node* columns = binding.option("columns");
  if (columns == nullptr || !binding.knowsInputs()) return fields;
  if (columns->kind != yaml::Kind::Map)
    binding.error("bad-option", columns->range, "'columns' must be a map of fields.",
                  writtenTypesParam().help);
  for (const yaml::Entry& column : columns->entries) {
    const Result<Field> declared = readFieldType(column.key.text, column.value);
    if (!declared) binding.add(declared.error());
    const auto position = binding.field(binding.input(), column.key.text, column.key.range);
    if (!declared || !position) continue;
    const Type held = std::exchange(fields[*position], *declared).type;
    const bool isConverted = !isJson(declared->type) && !isJson(held) && declared->detail != Detail();
    if (held != Type::Null && held != declared->type && !(isJson(held) && isJson(declared->type)) &&
        !isConverted)
      binding.error("wrong-type", column.value.range,
                    "The field " + quote(column.key.text) + " is " + std::string(typeName(held)) + ", not " +
                        std::string(typeName(declared->type)) + ".",
                    "Convert it with a MapToFields first.");
  }
  return fields;
}

}  // namespace

ParamSpec columnsParam() {
  return {
      .key = "columns",
      .title = "Columns",
      .help =
          "Only these fields, each with a type, as in {id: string, price: {type: number, from: Unit Price}}.",
      .kind = ParamKind::Yaml};
}

ParamSpec headerParam() {
  return {.key = "header",
          .title = "Names in the file",
          .help = "A list with a name for each field; by default their own.",
          .kind = ParamKind::Yaml};
}

ParamSpec writtenTypesParam() {
  return {.key = "columns",
          .title = "Column types",
          .help = "Types in the file for fields such as dates, as in {day: {type: string, format: date}}.",
          .kind = ParamKind::Yaml};
}

Schema declaredColumns(const Binding& binding) {
  Schema declared;
  if (const yaml::Node* columns = binding.option("columns"))
    for (const yaml::Entry& column : columns->entries)
      if (auto field = readFieldType(nameInFile(column), column.value)) declared.push_back(*std::move(field));
  return declared;
}

void finishReading(Binding& binding, std::shared_ptr<const Table> table) {
  const Schema found = table->schema();
  const yaml::Node* columns = binding.option("columns");
  if (columns == nullptr) return binding.finish(found, ReadStep{std::move(table)});
  if (columns->entries.empty() && columns->items.empty())
    binding.error("bad-option", columns->range, "'columns' must be a map or a list of at least one field.",
                  columnsParam().help);
  Schema schema;
  ReadStep read{std::move(table)};
  for (const yaml::Node& name : columns->items) {
    const auto position = binding.field(found, name.text, name.range, "The file");
    if (!position || findField(schema, name.text)) continue;
    schema.push_back(found[*position]);
    read.columns.push_back({*position, found[*position].type});
  }
  for (const yaml::Entry& column : columns->entries) {
    const Result<Field> field = readFieldType(column.key.text, column.value);
    if (!field) {
      binding.add(field.error());
    } else if (auto projection = columnOfTable(binding, column, *field, found)) {
      schema.push_back(*field);
      read.columns.push_back(*std::move(projection));
    }
  }
  binding.finish(std::move(schema), std::move(read));
}

Schema writtenFields(Binding& binding) {
  Schema written = withDeclaredTypes(binding);
  const yaml::Node* header = binding.option("header");
  if (header == nullptr || !binding.knowsInputs()) return written;
  std::set<std::string> names;
  for (const yaml::Node& name : header->items)
    if (name.isScalar()) names.insert(name.text);
  if (names.size() != written.size() || header->items.size() != written.size()) {
    binding.error("bad-option", header->range,
                  "'header' must be a list of " + countOf(written.size(), "different name") + ".",
                  "Give one for each of " + listNames(fieldNames(written)) + ".");
    return written;
  }
  for (std::size_t c = 0; c < written.size(); ++c) written[c].name = header->items[c].text;
  return written;
}

yaml::Node findingAsYaml(const Finding& finding) {
  if (const auto* flag = std::get_if<bool>(&finding.value)) return yaml::Node::ofBool(*flag);
  if (const auto* number = std::get_if<std::int64_t>(&finding.value)) return yaml::Node::ofInt(*number);
  return yaml::Node::ofText(std::get<std::string>(finding.value));
}

}  // namespace tenon
