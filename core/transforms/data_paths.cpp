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

fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path full = fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, error), error);
  return error ? path : full;
}

// Beam starts relative paths at the working directory, so its pipelines often expect another folder than
// their own.
std::optional<fs::path> baseThatHas(const fs::path& base, const fs::path& relative) {
  std::error_code ignored;
  if (fs::exists(relative, ignored)) return resolved({});
  for (fs::path folder = resolved(base); folder.has_relative_path();) {
    folder = folder.parent_path();
    if (fs::exists(folder / relative, ignored)) return folder;
  }
  return std::nullopt;
}

void explainMissingFile(Diagnostic& error, const fs::path& base, const std::string& written) {
  if (const auto other = baseThatHas(base, written))
    error.remedy = "Paths start at the pipeline's folder, but this one is found from '" +
                   printable(other->string()) +
                   "'. Pass that as --base, or set it as 'base' under 'x-tenon'.";
  else if (written.find_first_of("*?") != std::string::npos)
    error.remedy =
        "A path names one file, not a pattern. Read each file with a step of its own, and Flatten them.";
}

void warnOfDoubts(Binding& binding) {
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
  return {.code = "path-clash",
          .message = "This would overwrite the file that " + quote(user.blame.step) +
                     (user.report.inputFile.empty() ? " writes." : " reads."),
          .remedy = "Write to another file."};
}

}  // namespace

ParamSpec inputPathParam() {
  return {.key = "path",
          .title = "File",
          .help = "The file to read. A relative path starts at the pipeline's folder.",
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
  if (!fitsName || name.compression != Compression::None)
    refuse("A file named " + quote(path.filename().string()) + " would not hold what its name says.",
           "End the name in " + writer.extensions.front() +
               (fitsName || named == nullptr ? "." : ", or write it with " + named->type + "."));
}

void bindReader(Binding& binding, TableFactory open) {
  const auto path = localPath(binding);
  if (path) binding.bound().report.inputFile = *path;
  if (!path || !binding.canFinish()) return;
  try {
    const auto table = binding.context().openTable({*path, configDigest(binding.step()), std::move(open)});
    if (const auto fault = table->fault()) throw Failure(*fault);
    binding.bound().report.findings = table->findings();
    warnOfDoubts(binding);
    if (table->schema().empty() && binding.option("columns") == nullptr)
      throw Failure(
          {.code = "empty-file",
           .message = "The file has no rows, so its fields are unknown.",
           .remedy = "Give it a row. A table with fields but no rows needs a CSV file with a header.",
           .data = Location{path->string(), 1, 1}});
    finishReading(binding, table);
  } catch (const Failure& failure) {
    if (failure.diagnostic.code == kCancelled) throw;
    Diagnostic& error = binding.add(blamed(failure.diagnostic, binding.bound().blame));
    if (error.code == "missing-file")
      explainMissingFile(error, binding.context().base, binding.option("path")->text);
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
  std::map<fs::path, const BoundStep*> users;
  for (const BoundStep& step : pipeline.steps)
    if (!step.report.inputFile.empty()) users.emplace(resolved(step.report.inputFile), &step);

  for (BoundStep& step : pipeline.steps) {
    const auto* write = std::get_if<WriteStep>(&step.work);
    if (write == nullptr) continue;
    const auto [user, isFree] = users.emplace(resolved(write->path), &step);
    if (isFree) continue;
    pipeline.diagnostics.push_back(blamed(pathClash(*user->second), step.blame));
    step.report.state = StepState::Broken;
    step.report.schema.reset();
  }
}

void refuseOverwritingInput(const BoundPipeline& pipeline, const fs::path& path) {
  for (const BoundStep& step : pipeline.steps)
    if (!step.report.inputFile.empty() && resolved(step.report.inputFile) == resolved(path))
      throw Failure(pathClash(step));
}

}  // namespace tenon
