#include <algorithm>
#include "app/cli/table.hpp"

#include "core/base/files.hpp"
#include "core/base/standard_streams.hpp"
#include "core/base/wording.hpp"
#include "core/beam/export.hpp"
#include "core/engine/file_join.hpp"
#include "core/io/piped_inputs.hpp"
#include "core/pipeline/edits.hpp"

namespace tenon::cli {
namespace {

namespace fs = std::filesystem;

FileJoin describeJoin(const JoinArguments& arguments) {
  FileJoin join{.files = arguments.files,
                .keys = arguments.keys,

                .output = arguments.output == "-" ? "" : arguments.output,
                .readerOptions = arguments.readerOptions};
  for (const JoinKind kind : {JoinKind::Left, JoinKind::Right, JoinKind::Outer})
    if (joinKindName(kind) == arguments.type) join.kind = kind;
  if (!arguments.format.empty())
    join.format = arguments.format == "jsonl" ? TextFormat::JsonLines : TextFormat::Csv;
  return join;
}

std::optional<std::string> usageMistake(const JoinArguments& arguments) {
  if (std::ranges::count(arguments.files, "-") > 1)
    return "Only one of the files can be '-', the standard input.";
  if (!arguments.save.empty() && std::ranges::any_of(arguments.files, PipedInputs::isPipe))
    return "A saved pipeline cannot read a pipe. Save its rows to a file first.";
  if (arguments.format == "table" && !arguments.output.empty() && arguments.output != "-")
    return "A table is for the screen. With -o, use --format csv or jsonl.";
  if (arguments.save.empty() || arguments.save.ends_with(".yaml") || arguments.save.ends_with(".yml"))
    return std::nullopt;
  return "--save writes the pipeline, so its name must end in .yaml. To save the rows, use -o.";
}

Result<void> savePipeline(const Document& document, const fs::path& path) {
  const auto edits =
      rebasePaths(document, fs::current_path().string(), fs::absolute(path).parent_path().string());
  if (!edits) return std::unexpected(edits.error());
  return writeFile(path, applyEdits(document.text, *edits));
}

void reportMatches(Console& console, const JoinArguments& arguments, std::span<const JoinMatches> stages) {
  const auto sayUnmatched = [&](const std::string& side, const MatchCounts& counts) {
    console.say((side == "-" ? "stdin" : printable(side)) + ": " + groupDigits(counts.unmatched) + " of " +
                countOf(counts.rows, "row") + " found no match");
  };
  std::string joined = arguments.files[0];
  for (const JoinMatches& stage : stages) {
    sayUnmatched(joined, stage.joined);
    sayUnmatched(arguments.files[stage.input], stage.added);
    joined = "the rows so far";
  }
}

std::expected<RunSummary, Diagnostics> produceRows(Engine& engine, Console& console,
                                                   const JoinArguments& arguments, const FileJoin& join) {
  if (!join.output.empty()) return engine.run(console.request(), console.printer());
  const StepId step = join.files.size();
  const bool isOnTerminal = platform::terminalWidth(platform::StandardStream::Output).has_value();
  if (arguments.format.empty() ? !isOnTerminal : arguments.format != "table")
    return engine.print(console.request(), step, join.format.value_or(TextFormat::Csv), console.printer());

  const auto rows = engine.preview(console.request(), step, 0);
  if (!rows) return std::unexpected(Diagnostics{rows.error()});
  printTable(console, *rows);
  return RunSummary{.matches = rows->matches};
}

}  // namespace

int join(const JoinArguments& arguments) {
  Console console(arguments.threads, arguments.memory);
  if (const auto mistake = usageMistake(arguments)) {
    console.say("tenon: error: " + *mistake);
    return kBadUsage;
  }
  Engine engine;
  FileJoin join = describeJoin(arguments);
  PipedInputs pipes;
  const auto named = [&](Diagnostics problems) {
    for (Diagnostic& problem : problems) problem = pipes.withOwnNames(std::move(problem));
    return problems;
  };
  for (std::string& file : join.files) {
    if (!PipedInputs::isPipe(file)) continue;
    const auto copy = pipes.copy(file, console.request().stop);
    if (!copy) return console.fail(copy.error());
    file = *copy;
  }
  if (join.keys.empty()) {
    const auto keys = chooseKeys(engine, console.request(), join);
    if (!keys) {
      const int code = console.fail(named({keys.error()}));
      return keys.error().code == kNoKeys ? kBadUsage : code;
    }
    join.keys = *keys;
    console.say("Joining on " + listNames(join.keys) + ". Use --on for another key.");
  }
  const auto document = joinPipeline(engine, console.request(), join);
  if (!document) return console.fail(named({document.error()}));
  console.adopt(*document);
  console.request().countsMatches = true;
  // Before the run, so that a join which needs another step can be finished in the editor.
  if (!arguments.save.empty()) {
    if (const auto saved = savePipeline(**document, arguments.save); !saved)
      return console.fail(saved.error());
    console.say("Saved the pipeline to " + printable(arguments.save));
  }

  auto summary = produceRows(engine, console, arguments, join);
  if (!summary) return console.fail(named(summary.error()));
  if (arguments.save.empty())
    std::erase_if(summary->warnings, [](const Diagnostic& each) { return each.code == kOtherRowsOnBeam; });
  console.report(named(summary->warnings));
  reportMatches(console, arguments, summary->matches);
  console.reportOutputs(*summary);
  return console.finish();
}

}  // namespace tenon::cli
