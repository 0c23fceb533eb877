#include "core/io/json/json.hpp"
#include "core/io/text/text_sink.hpp"
#include "core/transforms/catalogue.hpp"
#include "core/transforms/columns.hpp"
#include "core/transforms/data_paths.hpp"
#include "core/transforms/nested_numbers.hpp"
#include "core/transforms/text_options.hpp"

namespace tenon {

namespace {

void bindReadFromJson(Binding& binding) {
  bindTextReader(binding, [declared = declaredColumns(binding)](const TextFile& file) {
    return makeJsonReader(file, declared);
  });
}

SinkFactory jsonSinks() { return textSinks(makeJsonFileWriter); }

}  // namespace

TransformSpec readFromJsonSpec() {
  return {.type = "ReadFromJson",
          .title = "Read JSON",
          .summary = "Reads a table from a file of JSON objects: one per line, or one array of them.",
          .category = Category::Read,
          .arity = Arity::None,
          .synonyms = {"open", "import", "load", "source", "jsonl", "ndjson"},
          .extensions = {".jsonl", ".json", ".ndjson"},
          .params = textReaderParams(
              {{.key = "lines",
                .title = "One object per line",
                .help = "Tenon sees this for itself. Beam needs it turned off to read one array.",
                .kind = ParamKind::Flag,
                .onByDefault = true},
               columnsParam()}),
          .bind = bindReadFromJson};
}

TransformSpec writeToJsonSpec() {
  return {.type = "WriteToJson",
          .title = "Write JSON",
          .summary = "Writes the rows to a file, one JSON object per line.",
          .category = Category::Write,
          .synonyms = {"save", "export", "output", "sink", "jsonl", "ndjson"},
          .extensions = {".jsonl", ".json", ".ndjson"},
          .params = {outputPathParam(), headerParam()},
          .bind = [](Binding& binding) { bindWriter(binding, jsonSinks()); },
          .plainSink = jsonSinks()};
}

}  // namespace tenon
