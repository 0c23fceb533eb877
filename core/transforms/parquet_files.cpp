
#include "core/io/parquet/parquet.hpp"
#include "core/transforms/catalogue.hpp"
#include "core/transforms/columns.hpp"
#include "core/transforms/data_paths.hpp"

namespace tenon {
namespace {

void bindReadFromParquet(Binding& binding) {
  bindReader(binding, [declared = declaredColumns(binding)](const TableOpening& opening) {
    return openParquet(opening, declared);
  });
}

}  // namespace

std::vector<TransformSpec> parquetSpecs() {
  return {{.type = "ReadFromParquet",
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
           .params = {outputPathParam(), headerParam(), writtenTypesParam()},
           .bind = [](Binding& binding) { bindWriter(binding, makeParquetSink); },
           .plainSink = makeParquetSink}};
}

}  // namespace tenon
