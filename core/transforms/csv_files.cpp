#include "core/io/csv/csv.hpp"
#include "core/io/text/text_sink.hpp"
#include "core/transforms/catalogue.hpp"
#include "core/transforms/columns.hpp"
#include "core/transforms/data_paths.hpp"
#include "core/transforms/text_options.hpp"

namespace tenon {
namespace {

std::optional<char> delimiterOption(Binding& binding) {
  const yaml::Node* value = binding.option("delimiter");
  if (value == nullptr) return std::nullopt;
  if (value->text == "\\t") return '\t';
  // Numbers are written without quotes, so nothing that can be part of one may separate cells.
  if (value->text.size() == 1 && std::string_view(",;\t| :^~#!@$%&*/=\x01\x1f").contains(value->text[0]))
    return value->text[0];
  binding.error("bad-option", value->range, "'delimiter' must be one separating character.",
                "Use ',', ';', '|' or \"\\t\", for example.");
  return std::nullopt;
}

void bindReadFromCsv(Binding& binding) {
  CsvOptions options{.delimiter = delimiterOption(binding)};
  if (const yaml::Node* skip = binding.option("skiprows")) {
    if (skip->kind == yaml::Kind::Int && skip->integer >= 0)
      options.skipRows = static_cast<std::size_t>(skip->integer);
    else
      binding.error("bad-option", skip->range, "'skiprows' must be a number of lines.",
                    "Count the lines above the header.");
  }
  bindTextReader(binding, [options](const TextFile& file) { return makeCsvReader(file, options); });
}

void bindWriteToCsv(Binding& binding) {
  const char delimiter = delimiterOption(binding).value_or(',');
  bindWriter(binding,
             textSinks([delimiter](const Schema& schema) { return makeCsvWriter(schema, delimiter); }));
}

}  // namespace

TransformSpec readFromCsvSpec() {
  return {.type = "ReadFromCsv",
          .title = "Read CSV",
          .summary = "Reads a table from a file of delimited text with a header.",
          .category = Category::Read,
          .arity = Arity::None,
          .synonyms = {"open", "import", "load", "source", "tsv"},
          .extensions = {".csv", ".tsv"},
          .params = textReaderParams(
              {{.key = "delimiter",
                .title = "Delimiter",
                .help = "What separates cells. A comma, semicolon, tab or pipe is found without this."},
               {.key = "skiprows",
                .title = "Lines above the header",
                .help = "How many lines to pass over. A plain title is found without this.",
                .kind = ParamKind::Yaml},
               columnsParam()}),
          .bind = bindReadFromCsv};
}

TransformSpec writeToCsvSpec() {
  return {.type = "WriteToCsv",
          .title = "Write CSV",
          .summary = "Writes the rows to a file of delimited text with a header.",
          .category = Category::Write,
          .synonyms = {"save", "export", "output", "sink"},
          .extensions = {".csv"},
          .params = {outputPathParam(),
                     {.key = "delimiter",
                      .title = "Delimiter",
                      .help = "What separates cells; a comma unless set."},
                     headerParam()},
          .bind = bindWriteToCsv};
}

}  // namespace tenon
