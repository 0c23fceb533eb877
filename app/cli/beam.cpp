#include <iostream>
#include <nlohmann/json.hpp>

#include "app/cli/console.hpp"
#include "core/base/wording.hpp"
#include "core/engine/beam_launcher.hpp"

namespace tenon::cli {
namespace {

Result<void> askToInstall(Console& console, const BeamTools& tools, bool agrees) {
  if (tools.missing.empty() || agrees) return {};
  console.say("This needs a download, once, into " + printable(cacheFolder().string()) + ":");
  for (const Component& component : tools.missing) console.say("  " + printable(component.title));
  Diagnostic refusal{.code = "not-installed", .message = "Nothing was installed."};
  if (!platform::inputIsTerminal()) {
    refusal.message = "Tenon installs nothing unasked, and there is no terminal to ask on.";
    refusal.remedy = "Pass --yes to install.";
    return std::unexpected(refusal);
  }
  std::cerr << "Install? [y/N] ";
  std::string answer;
  std::getline(std::cin, answer);
  if (answer.starts_with('y') || answer.starts_with('Y')) return {};
  return std::unexpected(console.request().stop.stop_requested() ? cancelled() : refusal);
}

// The log quotes users' data, which must not drive the terminal. Tabs are only its indentation.
LineConsumer logTo(Console& console) {
  return [&console](std::string_view line) {
    std::string shown(line);
    std::ranges::replace(shown, '\t', ' ');
    console.say(printable(shown));
  };
}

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

int runOnBeam(const PipelineArguments& pipeline, const BeamArguments& arguments) {
  Console console(pipeline.threads);
  if (!console.open(pipeline)) return kBadInput;
  Engine engine;
  BeamLauncher launcher(engine);
  if (arguments.settings.runner == BeamRunner::Dataflow)
    return showDataflowCommand(console, launcher, arguments.settings);

  const auto launch = launcher.prepare(console.request(), arguments.settings);
  if (!launch) return console.fail(withPlaces(launch.error()));
  console.report(withPlaces(launch->warnings));
  const auto written = askToInstall(console, launch->tools, arguments.agreesToInstall).and_then([&] {
    return BeamLauncher::run(console.request(), *launch, logTo(console));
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
  const auto installed = askToInstall(console, *tools, arguments.agreesToInstall).and_then([&] {
    return BeamLauncher::install(*tools, console.request().stop, logTo(console));
  });
  if (!installed) return failOnBeam(console, installed.error());

  nlohmann::ordered_json answer{{"python", tools->python.string()}, {"environment", tools->variables}};
  for (const auto& [runner, options] : tools->options) answer["options"][nameOf(runner)] = options;
  console.print(answer.dump(2) + '\n');
  return console.finish();
}

}  // namespace tenon::cli
