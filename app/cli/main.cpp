#include <CLI/CLI.hpp>

#include "app/cli/commands.hpp"
#include "core/base/wording.hpp"

namespace {

using namespace tenon::cli;

constexpr int kMostThreads = 1024;

void addThreads(CLI::App& command, int& threads) {
  command.add_option("--threads", threads, "Threads to use; by default one for each core")
      ->check(CLI::Range(1, kMostThreads).description(""))
      ->type_name("N");
}

CLI::App& addPipelineCommand(CLI::App& app, const char* name, const char* summary,
                             PipelineArguments& pipeline) {
  CLI::App& command = *app.add_subcommand(name, summary);
  command.add_option("FILE", pipeline.file, "A pipeline in Beam YAML")->required()->type_name("");
  command
      .add_option("--base", pipeline.base,
                  "Where relative data paths start; by default the pipeline's folder")
      ->type_name("DIR");
  addThreads(command, pipeline.threads);
  return command;
}

void addChoice(CLI::App& command, const char* name, std::string& value, const char* help,
               const std::vector<std::string>& choices) {
  command.add_option(name, value, help)
      ->check(CLI::IsMember(choices).description(""))
      ->type_name(CLI::detail::join(choices, "|"));
}

CLI::App& addJoinCommand(CLI::App& app, JoinArguments& arguments) {
  CLI::App& command = *app.add_subcommand("join", "Join CSV or JSON files without writing a pipeline");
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
  command.footer("Example: tenon join orders.csv customers.csv --on cust=id --type left -o enriched.csv");
  return command;
}

int dispatch(int argc, char** argv) {
  CLI::App app("Tenon joins and reshapes data files, with pipelines written in Apache Beam YAML.", "tenon");
  app.set_version_flag("--version", "tenon " TENON_VERSION);
  app.require_subcommand(0, 1);
  app.footer("Exit codes: 0 done, 1 bad pipeline or data, 2 bad usage, 130 cancelled.");

  PipelineArguments pipeline;
  const CLI::App& runCommand =
      addPipelineCommand(app, "run", "Run a pipeline and write its outputs", pipeline);

  PreviewArguments shown;
  CLI::App& previewCommand =
      addPipelineCommand(app, "preview", "Print a step's rows, writing no file", pipeline);
  previewCommand.add_option("--node", shown.node, "The step; by default the last that is no writer")
      ->type_name("NAME");
  previewCommand.add_option("--limit", shown.limit, "How many rows; by default 20, and 0 for all")
      ->check(CLI::Range(0, std::numeric_limits<int>::max()).description(""))
      ->type_name("N");
  addChoice(previewCommand, "--format", shown.format, "By default a table", {"table", "csv", "jsonl"});

  std::string reportFormat = "text";
  CLI::App& checkCommand =
      addPipelineCommand(app, "check", "List every problem in a pipeline and its files", pipeline);
  addChoice(checkCommand, "--format", reportFormat, "By default text", {"text", "json"});

  CLI::App& explainCommand =
      addPipelineCommand(app, "explain", "Say what a Join will do, and why rows miss", pipeline);
  explainCommand.add_option("--node", shown.node, "The Join; by default the last")->type_name("NAME");
  addChoice(explainCommand, "--format", reportFormat, "By default text", {"text", "json"});

  JoinArguments joined;
  const CLI::App& joinCommand = addJoinCommand(app, joined);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (app.exit(error) == 0) return kDone;
    if (app.get_subcommands().empty() && argc > 1) {
      std::vector<std::string> names;
      for (const CLI::App* command : app.get_subcommands(nullptr)) names.push_back(command->get_name());
      std::cerr << tenon::suggestName(argv[1], names) << '\n';
    }
    return kBadUsage;
  }
  if (runCommand.parsed()) return run(pipeline);
  if (previewCommand.parsed()) return preview(pipeline, shown);
  if (checkCommand.parsed()) return check(pipeline, reportFormat);
  if (explainCommand.parsed()) return explain(pipeline, shown.node, reportFormat);
  if (joinCommand.parsed()) return join(joined);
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
