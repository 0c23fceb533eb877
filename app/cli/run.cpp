#include <algorithm>

#include "app/cli/console.hpp"

namespace tenon::cli {

int run(const PipelineArguments& pipeline) {
  Console console(pipeline.threads, pipeline.memory);
  if (!console.open(pipeline)) return kBadInput;
  const auto summary = Engine().run(console.request(), console.printer());
  if (!summary) return console.fail(summary.error());

  console.report(summary->warnings);
  console.reportOutputs(*summary);
  if (summary->outputs.empty() &&
      !std::ranges::contains(console.request().document->steps, "LogForTesting", &Step::type))
    console.say("The pipeline has no writer, so nothing was written. 'tenon preview' shows its rows.");
  return console.finish();
}

}  // namespace tenon::cli
