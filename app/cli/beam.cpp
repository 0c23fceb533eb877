
#include <nlohmann/json.hpp>

#include "app/cli/console.hpp"
#include "core/base/wording.hpp"
#include "core/engine/beam_launcher.hpp"

namespace tenon::cli {
namespace {

// A problem with this machine or with the options has no line in the pipeline.
Diagnostics withPlaces(Diagnostics problems) {
  for (Diagnostic& problem : problems)
    if (problem.step.empty() && problem.range == SourceRange() && !problem.data)
      problem.data = Location{"tenon"};
  return problems;
}

// Beam replaces its outputs one by one, so a cancel cannot promise what a local one does.
int failOnBeam(Console& console, const Diagnostic& error) {
  if (error.code == kCancelled) {
    console.say("Cancelled.");
    return kInterrupted;
  }
  return console.fail(withPlaces({error}));
}

int showDataflowCommand(Console& console, BeamLauncher& launcher, const BeamSettings& settings) {
  const auto command = launcher.dataflowCommand(console.request(), settings);
  if (!command) return console.fail(withPlaces(command.error()));
  console.say("Tenon does not start Dataflow jobs. Run this with a Python that has apache-beam[gcp,yaml]==" +
              std::string(kBeamVersion) + ":");
  console.print(command->text + '\n');
  for (const std::string& option : command->missing)
    console.say(option == "--bucket"
                    ? "Missing: --bucket PREFIX, as Dataflow cannot read or write the files on this machine."
                    : "Missing: " + option + ", which goes after '--'.");
  return console.finish();
}

}  // namespace

int runOnBeam(const PipelineArguments& pipeline, const BeamSettings& settings) {
  Console console(pipeline.threads);
  if (!console.open(pipeline)) return kBadInput;
  Engine engine;
  BeamLauncher launcher(engine);
  if (settings.runner == BeamRunner::Dataflow) return showDataflowCommand(console, launcher, settings);

  const auto launch = launcher.prepare(console.request(), settings);
  if (!launch) return console.fail(withPlaces(launch.error()));
  console.report(withPlaces(launch->warnings));
  const auto written = console.askToInstall(launch->tools.missing, pipeline.agreesToInstall).and_then([&] {
    return BeamLauncher::run(console.request(), *launch, console.logger());
  });
  if (!written) return failOnBeam(console, written.error());
  for (const std::string& path : *written) console.say("Beam wrote " + printable(path));
  if (written->empty()) console.say("Beam finished, and changed no file that Tenon knows of.");
  return console.finish();
}

int beamEnvironment(const EnvironmentArguments& arguments) {
  Console console(0);
  BeamNeeds needs{.runners = {arguments.runners.begin(), arguments.runners.end()},
                  .javaSteps = arguments.javaSteps,
                  .packages = {arguments.packages.begin(), arguments.packages.end()}};
  if (needs.runners.empty()) needs.runners = {BeamRunner::Direct};
  if (!arguments.version.empty()) needs.version = arguments.version;
  const auto tools = BeamLauncher::findTools(needs, console.request().stop);
  if (!tools) return failOnBeam(console, tools.error());
  const auto installed = console.askToInstall(tools->missing, arguments.agreesToInstall).and_then([&] {
    return BeamLauncher::install(*tools, console.request().stop, console.logger());
  });
  if (!installed) return failOnBeam(console, installed.error());

  nlohmann::ordered_json answer{{"python", tools->python.string()}, {"environment", tools->variables}};
  for (const auto& [runner, options] : tools->options) answer["options"][nameOf(runner)] = options;
  console.print(answer.dump(2) + '\n');
  return console.finish();
}

}  // namespace tenon::cli
