#include "core/base/wording.hpp"
#include "core/io/parquet/parquet.hpp"
#include "core/transforms/catalogue.hpp"
#include "core/transforms/columns.hpp"
#include "core/transforms/data_paths.hpp"
#include "core/transforms/field_types.hpp"

namespace tenon {
namespace {

void bindReadFromParquet(Binding& binding) {
  bindReader(binding, [declared = declaredColumns(binding)](const TableOpening& opening) {
    return openParquet(opening, declared);
  });
}

// The input's fields, with the types that the writer's `columns` gives them.
Schema typesInFile(Binding& binding, const yaml::Node& columns) {
  Schema types = binding.input();
  if (columns.entries.size() != types.size())
    binding.error("bad-option", columns.range, "'columns' must be a map with a type for each field.",
                  "Give one for each of " + listNames(fieldNames(types)) + ".");
  for (const yaml::Entry& column : columns.entries) {
    const Result<Field> declared = readFieldType(column.key.text, column.value);
    if (!declared) binding.add(declared.error());
    const auto position = binding.field(binding.input(), column.key.text, column.key.range);
    if (!declared || !position) continue;
    const Type held = std::exchange(types[*position], *declared).type;
    const bool isConverted = !isJson(declared->type) && !isJson(held) && declared->detail != Detail();
    if (held != Type::Null && held != declared->type && !(isJson(held) && isJson(declared->type)) &&
        !isConverted)
      binding.error("wrong-type", column.value.range,
                    "The field " + quote(column.key.text) + " is " + std::string(typeName(held)) + ", not " +
                        std::string(typeName(declared->type)) + ".",
                    "Convert it with a MapToFields first.");
  }
  return types;
}

void bindWriteToParquet(Binding& binding) {
  const yaml::Node* columns = binding.option("columns");
  if (columns == nullptr || !binding.knowsInputs()) return bindWriter(binding, makeParquetSink);
  bindWriter(binding, [types = typesInFile(binding, *columns)](
                          const Schema& named, const std::filesystem::path& path, const Diagnostic& blame) {
    Schema schema = types;
    for (std::size_t c = 0; c < schema.size(); ++c) schema[c].name = named[c].name;
    return makeParquetSink(schema, path, blame);
  });
}

}  // namespace

std::vector<TransformSpec> parquetSpecs() {
  return {
      {.type = "ReadFromParquet",
       .title = "Read Parquet",
       .summary = "Reads a table from a Parquet file.",
       .category = Category::Read,
       .arity = Arity::None,
       .synonyms = {"open", "import", "load", "source"},
       .extensions = {".parquet", ".pq"},
       .params = {inputPathParam(), columnsParam()},
       .bind = bindReadFromParquet},
      {.type = "WriteToParquet",
       .title = "Write Parquet",
       .summary = "Writes the rows to a Parquet file, with their types.",
       .category = Category::Write,
       .synonyms = {"save", "export", "output", "sink"},
       .extensions = {".parquet", ".pq"},
       .params = {outputPathParam(),
                  headerParam(),
                  {.key = "columns",
                   .title = "Column types",
                   .help = "A type for each field, as in {id: integer, day: {type: string, format: date}}.",
                   .kind = ParamKind::Yaml}},
       .bind = bindWriteToParquet,
       .plainSink = makeParquetSink}};
}

}  // namespace tenon
