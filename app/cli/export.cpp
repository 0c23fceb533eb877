#include "app/cli/console.hpp"
#include "core/base/wording.hpp"
#include "core/engine/export_file.hpp"
#include "core/engine/pipeline_tests.hpp"
#include "core/engine/templates.hpp"

namespace tenon::cli {

int exportPipeline(const PipelineArguments& pipeline, const BeamSettings& settings,
                   const std::string& output) {
  Console console(pipeline.threads);
  if (!console.open(pipeline)) return kBadInput;
  Engine engine;
  const ExportOptions options{
      .withoutJava = settings.withoutJava, .bucket = settings.bucket, .keepsVariables = true};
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
  const std::filesystem::path folder =
      output.empty() ? console.request().folder : std::filesystem::path(output).parent_path();
  for (const Diagnostic& lost : testsLostInExport(engine, console.request(), *exported, folder))
    console.say("Note: " + lost.message);
  const std::string variables = variablesOption(exported->variables);
  if (!exported->packages.empty())
    console.say("Workers need " + listNames(exported->packages) + " from PyPI.");
  if (exported->needsJava) console.say("Beam needs Java to run it; --no-java exports Joins that do not.");
  if (output.empty())
    console.say("Save it beside the pipeline as beam.yaml, and run it there with: " +
                commandForExport("beam.yaml") + printable(variables));
  else
    console.say("Wrote " + printable(output) +
                ". Run it with: " + printable(commandForExport(output) + variables));
  return console.finish();
}

}  // namespace tenon::cli
