#include "core/transforms/data_paths.hpp"

#include <algorithm>
#include <map>

#include "core/base/wording.hpp"
#include "core/io/file_name.hpp"
#include "core/transforms/columns.hpp"
#include "core/transforms/fingerprint.hpp"

namespace tenon {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> localPath(Binding& binding) {
  const yaml::Node* path = binding.option("path");
  if (path == nullptr) return std::nullopt;
  binding.bound().report.summary = fs::path(path->text).filename().string();
  binding.bound().blame.range = path->range;
  if (!path->text.contains("://")) return binding.context().base / path->text;
  binding.runsOnBeamOnly(path->range, "a step on a remote file");
  return std::nullopt;
}

// Beam starts relative paths at the working directory, so its pipelines often expect another folder than
// their own.
std::optional<fs::path> baseThatHas(const fs::path& base, const std::string& written) {
  const auto has = [&](const fs::path& folder) {
    const InputFiles inputs(folder, written);
    std::error_code ignored;
    return !inputs.files.empty() && fs::exists(inputs.files.front(), ignored);
  };
  if (has({})) return resolvedPath({});
  // A pattern that starts with a wildcard would be found almost anywhere.
  if (written.find_first_of("*?") < written.find('/')) return std::nullopt;
  for (fs::path folder = resolvedPath(base); folder.has_relative_path();) {
    folder = folder.parent_path();
    if (has(folder)) return folder;
  }
  return std::nullopt;
}

void explainMissingFile(Diagnostic& error, const fs::path& base, const std::string& written) {
  if (const auto other = baseThatHas(base, written))
    error.remedy = "Paths start at the pipeline's folder, but this one is found from '" +
                   printable(other->string()) +
                   "'. Pass that as --base, or set it as 'base' under 'x-tenon'.";
}

void reportFindings(StepReport& report, const Table& table) {
  report.findings = table.findings();
  if (!report.inputs.shardPattern.empty()) report.findings.push_back({"path", report.inputs.shardPattern});
  report.disagreements = table.disagreements();
}

void warnOfDoubts(Binding& binding) {
  for (const Disagreement& disagreement : binding.bound().report.disagreements) {
    if (!disagreement.doubt) continue;
    Diagnostic& warning = binding.add(blamed(*disagreement.doubt, binding.bound().blame));
    warning.remedy =
        "The files differ in this. To set " + quote(disagreement.option) + ", read them in separate steps.";
    warning.fix.reset();
  }
  for (const Finding& finding : binding.bound().report.findings) {
    if (!finding.doubt) continue;
    Diagnostic& warning = binding.add(blamed(*finding.doubt, binding.bound().blame));
    if (auto edits = binding.editConfig(finding.option, findingAsYaml(finding)); edits && warning.fix)
      warning.fix->edits = *std::move(edits);
    else
      warning.fix.reset();
  }
}

bool writesText(const TransformSpec& writer) {
  return writer.type == "WriteToCsv" || writer.type == "WriteToJson" || writer.type == "WriteToText";
}

Diagnostic pathClash(const BoundStep& user) {
  const bool hasMany =
      !user.report.inputs.folders.empty() && user.report.inputFile != user.report.inputs.named;
  return {.code = "path-clash",
          .message = hasMany ? "This file would be among those that " + quote(user.blame.step) + " reads."
                             : "This would overwrite the file that " + quote(user.blame.step) +
                                   (user.report.inputFile.empty() ? " writes." : " reads."),
          .remedy = hasMany ? "Write to another folder, or narrow the pattern." : "Write to another file."};
}

const BoundStep* readerOf(const BoundPipeline& pipeline, const fs::path& path) {
  const auto reader = std::ranges::find_if(
      pipeline.steps, [&](const BoundStep& step) { return step.report.inputs.wouldInclude(path); });
  return reader != pipeline.steps.end() ? &*reader : nullptr;
}

}  // namespace

ParamSpec inputPathParam() {
  return {
      .key = "path",
      .title = "File",
      .help =
          "The file to read, or several as in data/*.csv. A relative path starts at the pipeline's folder.",
      .kind = ParamKind::InputPath,
      .required = true};
}

ParamSpec outputPathParam() {
  return {.key = "path",
          .title = "File",
          .help = "The file to write. It is replaced only when the whole run has succeeded.",
          .kind = ParamKind::OutputPath,
          .required = true};
}

void refuseBadOutputName(const fs::path& path, const TransformSpec& writer) {
  const auto refuse = [](std::string message, std::string remedy) {
    throw Failure({.code = "bad-output-name", .message = std::move(message), .remedy = std::move(remedy)});
  };
  std::error_code ignored;
  if (!path.has_filename() || fs::is_directory(path, ignored))
    refuse(quote(path.string()) + " is a folder.", "Name a file inside it.");
  if (std::ranges::contains(path, fs::path("~")))
    refuse("Only a shell takes '~' as the home folder.", "Write the path in full.");
  const FileName name(path);
  const TransformSpec* named = specForFile(path.string(), Category::Write);
  constexpr std::array kUnwritten{".parquet", ".xlsx", ".xls",  ".avro", ".zip",
                                  ".bz2",     ".xz",   ".yaml", ".yml"};
  const bool fitsName = named == nullptr ? !std::ranges::contains(kUnwritten, name.extension)
                                         : named == &writer || (writesText(*named) && writesText(writer));
  if (!fitsName || (name.compression != Compression::None && !writesText(writer)))
    refuse("A file named " + quote(path.filename().string()) + " would not hold what its name says.",
           "End the name in " + writer.extensions.front() +
               (fitsName || named == nullptr ? "." : ", or write it with " + named->type + "."));
}

void bindReader(Binding& binding, TableFactory open) {
  const auto path = localPath(binding);
  if (!path) return;
  StepReport& report = binding.bound().report;
  report.inputs = InputFiles(binding.context().base, binding.option("path")->text);
  report.inputFile = report.inputs.files.empty() ? *path : report.inputs.files.front();
  if (!binding.canFinish()) return;
  try {
    if (report.inputs.fault) throw Failure(*report.inputs.fault);
    const auto table = binding.context().openTable(
        {*path, report.inputs.files, configDigest(binding.step()), std::move(open)});
    if (const auto fault = table->fault()) throw Failure(*fault);
    reportFindings(report, *table);
    warnOfDoubts(binding);
    if (table->schema().empty() && binding.option("columns") == nullptr)
      throw Failure({.code = "empty-file",
                     .message = "The file has no rows, so its fields are unknown.",
                     .remedy = "Give it a row, or name the fields with the option 'columns'.",
                     .data = Location{report.inputFile.string(), 1, 1}});
    finishReading(binding, table);
  } catch (const Failure& failure) {
    if (failure.diagnostic.code == kCancelled) throw;
    Diagnostic& error = binding.add(blamed(failure.diagnostic, binding.bound().blame));
    if (error.code == "missing-file")
      explainMissingFile(error, binding.context().base, binding.option("path")->text);
    if (const yaml::Node* sheet = binding.option("sheet"); sheet != nullptr && error.code == "unknown-sheet")
      error.range = sheet->range;
  }
}

void bindWriter(Binding& binding, SinkFactory makeSink) {
  auto path = localPath(binding);
  if (!path) return;
  try {
    refuseBadOutputName(*path, *findSpec(binding.step().type));
    binding.finish(binding.input(), WriteStep{std::move(makeSink), writtenFields(binding), *std::move(path)});
  } catch (const Failure& failure) {
    binding.add(blamed(failure.diagnostic, binding.bound().blame));
  }
}

void refuseClashingPaths(BoundPipeline& pipeline) {
  std::map<fs::path, const BoundStep*> writers;
  for (BoundStep& step : pipeline.steps) {
    const auto* write = std::get_if<WriteStep>(&step.work);
    if (write == nullptr) continue;
    const BoundStep* user = readerOf(pipeline, write->path);
    if (user == nullptr) user = writers.emplace(resolvedPath(write->path), &step).first->second;
    if (user == &step) continue;
    pipeline.diagnostics.push_back(blamed(pathClash(*user), step.blame));
    step.report.state = StepState::Broken;
    step.report.schema.reset();
  }
}

void refuseOverwritingInput(const BoundPipeline& pipeline, const fs::path& path) {
  if (const BoundStep* reader = readerOf(pipeline, path)) throw Failure(pathClash(*reader));
}

}  // namespace tenon
