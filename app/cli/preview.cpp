#include "app/cli/table.hpp"
#include "core/base/wording.hpp"

namespace tenon::cli {
namespace {

Result<StepId> chooseStep(const Document& document, const std::string& name) {
  std::vector<std::string> names;
  std::optional<StepId> last;
  for (StepId id = 0; id < document.steps.size(); ++id) {
    const Step& step = document.steps[id];
    names.push_back(step.name);
    if (name.empty() ? !step.type.starts_with("WriteTo") : step.name == name) last = id;
  }
  if (last) return *last;
  if (!document.parsed) return std::unexpected(document.diagnostics.front());
  if (name.empty())
    return std::unexpected(Diagnostic{.code = "no-steps",
                                      .message = "The pipeline has no step that gives rows.",
                                      .remedy = "List steps under 'pipeline: transforms:'."});
  return std::unexpected(Diagnostic{.code = "unknown-step",
                                    .message = "There is no step " + quote(name) + ".",
                                    .remedy = suggestName(name, names)});
}

}  // namespace

int preview(const PipelineArguments& pipeline, const PreviewArguments& arguments) {
  Console console(pipeline.threads);
  if (!console.open(pipeline)) return kBadInput;
  const auto step = chooseStep(*console.request().document, arguments.node);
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
