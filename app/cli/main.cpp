#include <CLI/CLI.hpp>
#include <charconv>

#include "app/cli/commands.hpp"
#include "app/cli/self_description.hpp"
#include "core/base/wording.hpp"
#include "core/yaml/rendering.hpp"

namespace {

using namespace tenon::cli;

constexpr int kMostThreads = 1024;

void addThreads(CLI::App& command, int& threads) {
  command.add_option("--threads", threads, "Threads to use; by default one for each core")
      ->check(CLI::Range(1, kMostThreads).description(""))
      ->type_name("N");
}

// Of a size such as 256M or 1.5GB, or 0 for anything else.
std::uint64_t bytesIn(const std::string& size) {
  double number = 0;
  const std::string unit =
      CLI::detail::to_lower(std::from_chars(size.data(), size.data() + size.size(), number).ptr);
  for (const std::string prefix : {"", "k", "m", "g", "t"}) {
    if (unit == prefix || unit == prefix + "b" || unit == prefix + "ib")
      return number > 0 && number < 0x1p63 ? static_cast<std::uint64_t>(number) : 0;
    number *= 1024;
  }
  return 0;
}

void addMemory(CLI::App& command, tenon::MemoryLimit& memory) {
  const auto take = [&](const std::string& size) {
    memory.bytes = bytesIn(size);
    if (memory.bytes < tenon::kLeastMemoryBytes)
      throw CLI::ValidationError("--memory takes a size of at least 16M, such as 256M or 4G");
  };
  command
      .add_option_function<std::string>("--memory", take,
                                        "Spill rows to disk past this, such as 4G; by default half the RAM")
      ->type_name("SIZE");
  command.add_option("--spill-folder", memory.spillFolder, "Where they go; by default TMPDIR or /var/tmp")
      ->check(CLI::Validator(CLI::ExistingDirectory).description(""))
      ->type_name("DIR");
}

void addYes(CLI::App& command, bool& agrees) {
  command.add_flag("-y,--yes", agrees, "Install the Python, Beam or Java that is needed, without asking");
}

void addVariables(CLI::App& command, std::map<std::string, std::string>& variables) {
  const auto take = [&](const std::vector<std::string>& settings) {
    for (const std::string& setting : settings) {
      const std::size_t equals = setting.find('=');
      if (equals == std::string::npos || !tenon::yaml::isVariableName(setting.substr(0, equals)))
        throw CLI::ValidationError("--var takes NAME=VALUE, not " + tenon::quote(setting));
      variables[setting.substr(0, equals)] = setting.substr(equals + 1);
    }
  };
  command
      .add_option_function<std::vector<std::string>>("--var", take,
                                                     "The text for {{ NAME }}; repeat it for more")
      ->allow_extra_args(false)
      ->type_name("NAME=VALUE");
}

CLI::App& addPipelineCommand(CLI::App& app, const std::string& name, const char* summary,
                             PipelineArguments& pipeline) {
  CLI::App& command = *app.add_subcommand(name, summary);
  command.add_option("FILE", pipeline.file, "A pipeline in Beam YAML")->required()->type_name("");
  command
      .add_option("--base", pipeline.base,
                  "Where relative data paths start; by default the pipeline's folder")
      ->type_name("DIR");
  addVariables(command, pipeline.variables);
  if (name != "run" && name != "test")
    command.add_flag("--trust", pipeline.isTrusted, "Let the pipeline's own Python code run");
  command.add_option("--python", pipeline.python, "The Python to use; by default Tenon's own")
      ->type_name("PATH");
  addYes(command, pipeline.agreesToInstall);
  addThreads(command, pipeline.threads);
  if (name != "check" && name != "export") addMemory(command, pipeline.memory);
  return command;
}

void addChoice(CLI::App& command, const char* name, std::string& value, const char* help,
               const std::vector<std::string>& choices) {
  command.add_option(name, value, help)
      ->check(CLI::IsMember(choices).description(""))
      ->type_name(CLI::detail::join(choices, "|"));
}

CLI::App& addJoinCommand(CLI::App& app, JoinArguments& arguments) {
  CLI::App& command = *app.add_subcommand("join", "Join data files without writing a pipeline");
  command.add_option("FILES", arguments.files, "Two or more files")
      ->required()
      ->expected(2, -1)
      ->type_name("");
  command
      .add_option(
          "--on", arguments.keys,
          "A column that the files share, or A_COL=B_COL; repeat it for more. By default the data decides")
      ->allow_extra_args(false)
      ->type_name("KEY");
  command
      .add_option("--read", arguments.readerOptions,
                  "A reader's option, such as encoding=windows-1252, or for one file orders.skiprows=2")
      ->allow_extra_args(false)
      ->type_name("OPTION=VALUE");
  addChoice(command, "--type", arguments.type, "Which unmatched rows to keep; by default none",
            {"inner", "left", "right", "outer"});
  command.add_option("-o,--output", arguments.output, "Write the rows to this file instead of printing them")
      ->type_name("FILE");
  addChoice(command, "--format", arguments.format,
            "By default a table on a terminal, CSV into a pipe, and for -o as its name says",
            {"table", "csv", "jsonl"});
  command.add_option("--save", arguments.save, "Also save the pipeline, to open in the editor")
      ->type_name("FILE");
  addThreads(command, arguments.threads);
  addMemory(command, arguments.memory);
  command.footer("Example: tenon join orders.csv customers.csv --on cust=id --type left -o enriched.csv");
  return command;
}

CLI::Option* addWithoutJava(CLI::App& command, bool& withoutJava) {
  return command.add_flag("--no-java", withoutJava, "Export Joins that need no Java");
}

void addExportOptions(CLI::App& command, tenon::BeamSettings& settings) {
  addWithoutJava(command, settings.withoutJava);
  command
      .add_option("--bucket", settings.bucket, "Where Beam finds the data files, such as gs://bucket/sales")
      ->type_name("PREFIX");
}

tenon::BeamRunner runnerNamed(const std::string& name) {
  return static_cast<tenon::BeamRunner>(std::ranges::find(tenon::kBeamRunnerNames, name) -
                                        tenon::kBeamRunnerNames.begin());
}

CLI::App& addRunCommand(CLI::App& app, PipelineArguments& pipeline, std::string& runner,
                        tenon::BeamSettings& settings) {
  CLI::App& command = addPipelineCommand(app, "run", "Run a pipeline and write its outputs", pipeline);
  addChoice(command, "--runner", runner, "By default local, which is Tenon; the others are Beam's",
            {"local", "direct", "flink", "spark", "dataflow"});
  addExportOptions(command, settings);
  command.footer("Beam's own options follow '--': tenon run p.yaml --runner flink -- --parallelism=2");
  command.callback([&] {
    if (runner == "local" && (settings.withoutJava || !settings.bucket.empty() || !settings.options.empty()))
      throw CLI::ValidationError("--no-java, --bucket and Beam's options need a --runner of Beam's");
  });
  return command;
}

CLI::App& addCheckCommand(CLI::App& app, PipelineArguments& pipeline, CheckArguments& arguments) {
  CLI::App& command =
      addPipelineCommand(app, "check", "List every problem in a pipeline and its files", pipeline);
  addChoice(command, "--format", arguments.format, "By default text", {"text", "json"});
  CLI::Option* beam =
      command.add_flag("--beam", arguments.againstBeam, "Also list where Beam would give other rows");
  addWithoutJava(command, arguments.withoutJava)->needs(beam);
  command.add_flag("--fix", arguments.fixes, "Edit FILE so that it does not")->needs(beam);
  return command;
}

CLI::App& addEnvironmentCommand(CLI::App& app, EnvironmentArguments& arguments) {
  CLI::App& command = *app.add_subcommand("beam-env", "Install Beam, and print as JSON how to start it");
  addYes(command, arguments.agreesToInstall);
  command
      .add_option_function<std::vector<std::string>>(
          "--runner",
          [&](const std::vector<std::string>& names) {
            std::ranges::transform(names, std::back_inserter(arguments.runners), runnerNamed);
          },
          "By default direct; repeat it for more")
      ->check(CLI::IsMember({"direct", "flink", "spark"}).description(""))
      ->type_name("direct|flink|spark");
  command.add_flag("--java", arguments.javaSteps, "Also what Beam's own Join needs");
  command.add_option("--beam-version", arguments.version, "By default the one that Tenon runs")
      ->type_name("X.Y.Z");
  command.add_option("--package", arguments.packages, "A Python package to add; repeat it for more")
      ->type_name("NAME");
  return command;
}

// What follows `--runner ... --` is Beam's. CLI11 would read `[local]` there as a list.
std::vector<std::string> takeBeamOptions(int& argc, char** argv) {
  const std::vector<std::string> all(argv, argv + argc);
  const auto runner =
      std::ranges::find_if(all, [](const std::string& one) { return one.starts_with("--runner"); });
  const auto dashes = std::find(runner, all.end(), "--");
  if (dashes == all.end() || all[1] != "run") return {};
  argc = static_cast<int>(dashes - all.begin());
  return {dashes + 1, all.end()};
}

int dispatch(int argc, char** argv) {
  CLI::App app("Tenon joins and reshapes data files, with pipelines written in Apache Beam YAML.", "tenon");
  app.set_version_flag("--version", "tenon " TENON_VERSION);
  app.require_subcommand(0, 1);
  app.footer("Exit codes: 0 done, 1 bad pipeline or data, 2 bad usage, 130 cancelled.");

  PipelineArguments pipeline;
  std::string runner = "local";
  tenon::BeamSettings beam{.options = takeBeamOptions(argc, argv)};
  const CLI::App& runCommand = addRunCommand(app, pipeline, runner, beam);

  PreviewArguments shown;
  CLI::App& previewCommand =
      addPipelineCommand(app, "preview", "Print a step's rows, writing no file", pipeline);
  previewCommand
      .add_option("--node", shown.node,
                  "The step, or NAME.tag for another output; by default the last that is no writer")
      ->type_name("NAME");
  previewCommand.add_option("--limit", shown.limit, "How many rows; by default 20, and 0 for all")
      ->check(CLI::Range(0, std::numeric_limits<int>::max()).description(""))
      ->type_name("N");
  addChoice(previewCommand, "--format", shown.format, "By default a table", {"table", "csv", "jsonl"});

  CheckArguments checked;
  const CLI::App& checkCommand = addCheckCommand(app, pipeline, checked);

  std::string reportFormat = "text";
  CLI::App& explainCommand =
      addPipelineCommand(app, "explain", "Say what a Join will do, and why rows miss", pipeline);
  explainCommand.add_option("--node", shown.node, "The Join; by default the last")->type_name("NAME");
  addChoice(explainCommand, "--format", reportFormat, "By default text", {"text", "json"});

  std::vector<std::string> testNames;
  CLI::App& testCommand =
      addPipelineCommand(app, "test", "Run a pipeline's tests, writing no file", pipeline);
  testCommand.add_option("--name", testNames, "Only this test; repeat it for more")
      ->allow_extra_args(false)
      ->type_name("NAME");

  JoinArguments joined;
  const CLI::App& joinCommand = addJoinCommand(app, joined);

  std::string exportFile;
  CLI::App& exportCommand =
      addPipelineCommand(app, "export", "Rewrite a pipeline so that Beam gives the same rows", pipeline);
  exportCommand.add_option("-o,--output", exportFile, "Write it to this file instead of printing it")
      ->type_name("FILE");
  addExportOptions(exportCommand, beam);

  EnvironmentArguments environment;
  const CLI::App& environmentCommand = addEnvironmentCommand(app, environment);

  std::string form;
  CLI::App& describeCommand =
      *app.add_subcommand("describe", "Print the man page, or a shell's completion")->group("");
  describeCommand.add_option("FORM", form)->required()->check(CLI::IsMember({"man", "bash", "zsh"}));

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (app.exit(error) == 0) return kDone;
    if (app.get_subcommands().empty() && argc > 1) {
      std::vector<std::string> names;
      for (const CLI::App* command : app.get_subcommands(nullptr))
        if (command != &describeCommand) names.push_back(command->get_name());
      std::cerr << tenon::suggestName(argv[1], names) << '\n';
    }
    return kBadUsage;
  }
  pipeline.isTrusted |= runCommand.parsed() || testCommand.parsed();
  if (runCommand.parsed()) {
    if (runner == "local") return run(pipeline);
    beam.runner = runnerNamed(runner);
    beam.python = pipeline.python;
    return runOnBeam(pipeline, beam);
  }
  if (exportCommand.parsed()) return exportPipeline(pipeline, beam, exportFile);
  if (environmentCommand.parsed()) return beamEnvironment(environment);
  if (previewCommand.parsed()) return preview(pipeline, shown);
  if (checkCommand.parsed()) return check(pipeline, checked);
  if (explainCommand.parsed()) return explain(pipeline, shown.node, reportFormat);
  if (testCommand.parsed()) return test(pipeline, testNames);
  if (joinCommand.parsed()) return join(joined);
  if (describeCommand.parsed())
    return std::cout << describeProgram(app, form) << std::flush ? kDone : kBadInput;
  std::cerr << app.help();
  return kBadUsage;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return dispatch(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "tenon: internal error: " << error.what() << '\n';
    return kBadInput;
  }
}
