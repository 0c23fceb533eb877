#include "core/engine/export_file.hpp"

#include <algorithm>

#include "core/base/wording.hpp"
#include "core/engine/guarded.hpp"
#include "core/launch/beam_command.hpp"
#include "core/launch/beam_tools.hpp"
#include "core/launch/output_watch.hpp"

namespace tenon {
namespace {

void refuseExportOver(const Request& request, const std::filesystem::path& pipelineFile,
                      const std::filesystem::path& path) {
  const auto refuse = [&](const char* reason) {
    throw Failure({.code = "path-clash",
                   .message = "The export cannot go to " + quote(path.filename().string()) + ": " + reason,
                   .remedy = "Give it a name of its own that ends in .yaml.",
                   .data = Location{path.string()}});
  };
  std::error_code ignored;
  const auto isTarget = [&](const std::filesystem::path& other) {
    return std::filesystem::equivalent(path, other, ignored);
  };
  if (isTarget(pipelineFile)) refuse("that is the pipeline itself.");
  for (const Category category : {Category::Read, Category::Write})
    for (const std::string& data : dataPaths(*request.document, category))
      if (isTarget(baseFolder(request) / data)) refuse("that is one of the pipeline's data files.");
  // A pattern may match a file of any name.
  if (path.extension() != ".yaml" && path.extension() != ".yml" && std::filesystem::exists(path, ignored))
    refuse("that exists, and is no pipeline.");
}

}  // namespace

std::expected<Exported, Diagnostics> saveExport(Engine& engine, const Request& request, ExportOptions options,
                                                const std::filesystem::path& pipelineFile,
                                                const std::filesystem::path& path) {
  return guarded([&] {
    options.folder = std::filesystem::absolute(path).parent_path();
    refuseExportOver(request, pipelineFile, path);
    auto exported = BeamAdvisor(engine).exportPipeline(request, options);
    if (!exported) throw Obstructed(std::move(exported).error());
    putFile(path, exported->text);
    return *std::move(exported);
  });
}

std::vector<ExportChange> changesOf(const Exported& exported) {
  const auto addOnce = [](std::vector<std::string>& texts, const std::string& text) {
    if (!text.empty() && !std::ranges::contains(texts, text)) texts.push_back(text);
  };
  std::vector<ExportChange> changes;
  for (const Difference& difference : exported.differences) {
    const Diagnostic& about = difference.diagnostic;
    const std::string title = difference.fix ? difference.fixTitle : "";
    auto change = std::ranges::find_if(changes, [&](const ExportChange& earlier) {
      return earlier.title == title &&
             (earlier.reasons == std::vector{about.message} || earlier.steps == std::vector{about.step});
    });
    if (change == changes.end()) change = changes.insert(change, {.title = title});
    addOnce(change->steps, about.step);
    addOnce(change->reasons, about.message);
  }
  return changes;
}

std::string commandForExport(const std::filesystem::path& path) {
  return shellCommand(
      path.parent_path(),
      beamArguments("python", path.filename(), std::array{"--runner=" + runnerClass(BeamRunner::Direct)}));
}

}  // namespace tenon
