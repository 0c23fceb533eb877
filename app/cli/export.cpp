#include "app/cli/console.hpp"
#include "core/base/wording.hpp"
#include "core/engine/export_file.hpp"

namespace tenon::cli {

int exportPipeline(const PipelineArguments& pipeline, const BeamSettings& settings,
                   const std::string& output) {
  Console console(pipeline.threads);
  if (!console.open(pipeline)) return kBadInput;
  Engine engine;
  const ExportOptions options{.withoutJava = settings.withoutJava, .bucket = settings.bucket};
  const auto exported = output.empty()
                            ? BeamAdvisor(engine).exportPipeline(console.request(), options)
                            : saveExport(engine, console.request(), options, pipeline.file, output);
  if (!exported) return console.fail(exported.error());
  if (output.empty()) console.print(exported->text);

  for (const ExportChange& change : changesOf(*exported)) {
    const std::string steps = change.steps.empty() ? "The pipeline" : listNames(change.steps);
    if (!change.title.empty())
      console.say(steps + ": " + change.title + ".");
    else
      for (const std::string& reason : change.reasons)
        console.say(std::string(steps).append(": ").append(reason));
  }
  if (!exported->packages.empty())
    console.say("Workers need " + listNames(exported->packages) + " from PyPI.");
  if (exported->needsJava) console.say("Beam needs Java to run it; --no-java exports Joins that do not.");
  if (output.empty())
    console.say("Save it beside the pipeline as beam.yaml, and run it there with: " +
                commandForExport("beam.yaml"));
  else
    console.say("Wrote " + printable(output) + ". Run it with: " + printable(commandForExport(output)));
  return console.finish();
}

}  // namespace tenon::cli
