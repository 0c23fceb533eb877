#include "app/cli/step_choice.hpp"
#include <set>

#include "app/cli/table.hpp"

namespace tenon::cli {

namespace {

// Those of the step and of all that lead to it. The preview has scanned their files, so nothing is read again.
void reportWarnings(Console& console, Engine& engine, StepId shown) {
  Request request = console.request();
  request.provisional = true;
  const Document& document = *request.document;
  std::set<std::string> names{document.steps[shown].name};
  for (auto id = document.order.rbegin(); id != document.order.rend(); ++id)
    for (const Input& input : document.steps[*id].inputs)
      if (input.step && names.contains(document.steps[*id].name)) names.insert(document.steps[*input.step].name);
  Diagnostics warnings = engine.check(request).value_or(Analysis()).diagnostics;
  std::erase_if(warnings, [&](const Diagnostic& each) {
    return each.severity != Severity::Warning || !names.contains(each.step);
  });
  console.report(warnings);
}

}  // namespace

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
    if (summary) reportWarnings(console, engine, *step);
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
  reportWarnings(console, engine, *step);
  return rows->diagnostics.empty() ? console.finish() : console.fail(rows->diagnostics);
}

}  // namespace tenon::cli
