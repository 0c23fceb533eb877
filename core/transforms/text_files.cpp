#include "core/base/wording.hpp"
#include "core/io/lines/lines.hpp"
#include "core/io/text/text_sink.hpp"
#include "core/transforms/catalogue.hpp"
#include "core/transforms/data_paths.hpp"
#include "core/transforms/text_options.hpp"

namespace tenon {
namespace {

SinkFactory lineSinks() {
  return textSinks([](const Schema& /*schema*/) { return makeLineWriter(); });
}

void bindWriteToText(Binding& binding) {
  if (binding.knowsInputs() && binding.input().size() != 1)
    binding.error(
        "not-one-field", binding.step().typeRange,
        "WriteToText takes exactly one field, but its input has " + groupDigits(binding.input().size()) + ".",
        "Make the line with a MapToFields first, or use WriteToCsv.");
  bindWriter(binding, lineSinks());
}

}  // namespace

TransformSpec readFromTextSpec() {
  return {.type = "ReadFromText",
          .title = "Read text",
          .summary = "Reads each line of a file as a row with the one field 'line'.",
          .category = Category::Read,
          .arity = Arity::None,
          .synonyms = {"open", "import", "load", "source", "lines"},
          .extensions = {".txt", ".log"},
          .params = textReaderParams({}),
          .bind = [](Binding& binding) { bindTextReader(binding, makeLineReader); }};
}

TransformSpec writeToTextSpec() {
  return {.type = "WriteToText",
          .title = "Write text",
          .summary = "Writes a table's only field to a file, a line for each row.",
          .category = Category::Write,
          .synonyms = {"save", "export", "output", "sink", "lines"},
          .extensions = {".txt"},
          .params = {outputPathParam()},
          .bind = bindWriteToText,
          .plainSink = lineSinks()};
}

}  // namespace tenon
