#include "app/cli/step_choice.hpp"
#include "app/cli/table.hpp"

namespace tenon::cli {

int preview(const PipelineArguments& pipeline, const PreviewArguments& arguments) {
  Console console(pipeline.threads);
  if (!console.open(pipeline)) return kBadInput;
  const auto step = chooseStep(*console.request().document, arguments.node, "step that gives rows",
                               [](const Step& each) { return !each.type.starts_with("WriteTo"); });
  if (!step) return console.fail(step.error());

  Engine engine;
  const bool isTable = arguments.format == "table";
  const TextFormat format = arguments.format == "csv" ? TextFormat::Csv : TextFormat::JsonLines;
  if (!isTable && arguments.limit == 0) {
    const auto summary = engine.print(console.request(), *step, format, console.printer());
    return summary ? console.finish() : console.fail(summary.error());
  }

  const auto rows = engine.preview(console.request(), *step, arguments.limit);
  if (!rows) return console.fail(rows.error());
  if (isTable)
    printTable(console, *rows);
  else if (const auto text = formatRows(rows->schema, rows->rows, format))
    console.print(*text);
  else
    return console.fail(text.error());
  return rows->diagnostics.empty() ? console.finish() : console.fail(rows->diagnostics);
}

}  // namespace tenon::cli
