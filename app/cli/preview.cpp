#include <algorithm>
#include <set>
#include "app/cli/step_choice.hpp"

#include "app/cli/table.hpp"
#include "core/transforms/outputs.hpp"

namespace tenon::cli {

namespace {

StepId stepWithOutput(const Document& document, StepId rows) {
  const auto outputs = taggedOutputs(document);
  for (StepId step = 0; step < outputs.size(); ++step)
    if (std::ranges::contains(outputs[step], rows, &TaggedOutput::id)) return step;
  return rows;
}

// Those of the step and of all that lead to it. The preview has scanned their files, so nothing is read
// again.
void reportWarnings(Console& console, Engine& engine, StepId shown) {
  Request request = console.request();
  request.provisional = true;
  const Document& document = *request.document;
  std::set<std::string> names{document.steps[stepWithOutput(document, shown)].name};
  for (auto id = document.order.rbegin(); id != document.order.rend(); ++id)
    for (const Input& input : document.steps[*id].inputs)
      if (input.step && names.contains(document.steps[*id].name))
        names.insert(document.steps[*input.step].name);
  Diagnostics warnings = engine.check(request).value_or(Analysis()).diagnostics;
  std::erase_if(warnings, [&](const Diagnostic& each) {
    return each.severity != Severity::Warning || !names.contains(each.step);
  });
  console.report(warnings);
}

}  // namespace

int preview(const PipelineArguments& pipeline, const PreviewArguments& arguments) {
  Console console(pipeline.threads, pipeline.memory);
  if (!console.open(pipeline)) return kBadInput;
  const auto step = chooseRows(*console.request().document, arguments.node);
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
