#include "core/engine/beam_launcher.hpp"

#include <algorithm>

#include "core/base/scratch_folder.hpp"
#include "core/engine/beam_code.hpp"
#include "core/engine/guarded.hpp"
#include "core/engine/join_advisor.hpp"
#include "core/launch/beam_command.hpp"
#include "core/launch/beam_errors.hpp"
#include "core/launch/output_watch.hpp"

namespace tenon {
namespace {

std::filesystem::path startFolder(const Request& request) {
  return request.folder.empty() ? std::filesystem::current_path() : std::filesystem::absolute(request.folder);
}

Exported exportToLaunch(Engine& engine, const Request& request, const BeamSettings& settings) {
  if (!beamOption("runner", *readDocument(""), settings.options).empty())
    throw Failure({.code = "bad-beam-option",
                   .message = "Beam's options name a runner, but Tenon has been given one already.",
                   .remedy = "Remove --runner from Beam's options."});
  auto exported = BeamAdvisor(engine).exportPipeline(
      request, {.withoutJava = settings.withoutJava, .bucket = settings.bucket});
  if (!exported) throw Obstructed(std::move(exported).error());
  exported->text = launchableText(*readDocument(std::move(exported->text)), startFolder(request));
  return *std::move(exported);
}

std::vector<std::string> allDataPaths(const Document& pipeline) {
  std::vector<std::string> paths = dataPaths(pipeline, Category::Read);
  paths.append_range(dataPaths(pipeline, Category::Write));
  return paths;
}

bool usesLocalFiles(const Document& pipeline) {
  return !std::ranges::all_of(allDataPaths(pipeline), isRemote);
}

std::set<std::string> packagesToLaunch(const Exported& exported, const Document& pipeline) {
  std::set<std::string> packages(exported.packages.begin(), exported.packages.end());
  for (const std::string& path : allDataPaths(pipeline))
    for (const auto& [scheme, extra] : {std::pair("gs://", "gcp"), {"s3://", "aws"}, {"azfs://", "azure"}})
      if (path.starts_with(scheme)) packages.insert(std::string("apache-beam[") + extra + ']');
  return packages;
}

// Beam checks none, so a broken one stops the run here, as it would a local one.
void requireExpectationsHold(Engine& engine, const Request& request) {
  if (yaml::findPath(request.document->root, {std::string(kEditorKey), "expect"}) == nullptr) return;
  auto remarks = JoinAdvisor(engine).review(request);
  if (!remarks) throw Failure(remarks.error());
  std::erase_if(*remarks, [](const Diagnostic& remark) { return remark.severity != Severity::Error; });
  if (!remarks->empty()) throw Obstructed(*std::move(remarks));
}

// Writes the export into `folder`, and returns the arguments that start it.
std::vector<std::string> stageExport(const BeamLaunch& launch, const std::filesystem::path& folder) {
  putFile(folder / "pipeline.yaml", launch.exported.text);
  std::vector<std::string> options = launch.tools.options.at(launch.settings.runner);
  if (launch.onCluster && !launch.exported.packages.empty()) {
    std::string lines;
    for (const std::string& package : launch.exported.packages) lines.append(package).append("\n");
    putFile(folder / "requirements.txt", lines);
    options.push_back("--requirements_file=" + (folder / "requirements.txt").string());
  }
  options.append_range(launch.settings.options);
  return beamArguments(launch.tools.python, folder / "pipeline.yaml", options);
}

// Killed processes clean nothing up, so their temporary files go where Tenon will.
platform::Variables withScratch(platform::Variables variables, const std::filesystem::path& scratch) {
  variables["TMPDIR"] = scratch;
  variables["JDK_JAVA_OPTIONS"] = "-XX:-UsePerfData \"-Djava.io.tmpdir=" + scratch.string() + "\" " +
                                  platform::variable("JDK_JAVA_OPTIONS");
  return variables;
}

std::vector<std::string> startBeam(const Request& request, const BeamLaunch& launch,
                                   const LineConsumer& log) {
  const platform::ScratchFolder scratch;
  const platform::Command command{stageExport(launch, scratch.path()),
                                  withScratch(launch.tools.variables, scratch.path()), startFolder(request)};
  const OutputWatch outputs(*readDocument(launch.exported.text), request.folder);
  BeamErrors errors;
  try {
    const int code = runLogged(command, request.stop, [&](std::string_view line) {
      errors.read(line);
      log(line);
    });
    if (code != 0) throw Failure(errors.cause(code, *request.document, launch.exported.origins));
  } catch (const Failure&) {
    if (!launch.onCluster) outputs.removeLeftovers();
    throw;
  }
  return outputs.written();
}

}  // namespace

std::expected<BeamLaunch, Diagnostics> BeamLauncher::prepare(const Request& request,
                                                             const BeamSettings& settings) {
  return guarded([&] {
    BeamLaunch launch{settings, exportToLaunch(engine_, request, settings)};
    const SharedDocument pipeline = readDocument(launch.exported.text);
    launch.code = codeForBeam(engine_, request, *pipeline);
    launch.onCluster = namesCluster(settings, *pipeline);
    if (settings.bucket.empty()) requireExpectationsHold(engine_, request);
    if (launch.onCluster && usesLocalFiles(*pipeline))
      launch.warnings.push_back(
          {.code = "local-paths",
           .message = "The pipeline names files on this machine, which a cluster may not see.",
           .remedy = "Copy them to a bucket, and give its prefix (--bucket).",
           .severity = Severity::Warning});
    launch.tools = findBeamTools({.runners = {settings.runner},
                                  .javaSteps = launch.exported.needsJava,
                                  .onCluster = launch.onCluster,
                                  .packages = packagesToLaunch(launch.exported, *pipeline),
                                  .python = settings.python},
                                 request.stop);
    return launch;
  });
}

Result<std::vector<std::string>> BeamLauncher::run(const Request& request, const BeamLaunch& launch,
                                                   const LineConsumer& log) {
  return install(launch.tools, request.stop, log).and_then([&] {
    return withFirstError(guarded([&] { return startBeam(request, launch, log); }));
  });
}

std::expected<DataflowCommand, Diagnostics> BeamLauncher::dataflowCommand(const Request& request,
                                                                          const BeamSettings& settings) {
  return guarded([&] {
    // The command may be run from another folder, where a relative path would miss.
    const std::filesystem::path python = settings.python.has_parent_path()
                                             ? std::filesystem::absolute(settings.python)
                                         : settings.python.empty() ? "python"
                                                                   : settings.python;
    const BeamLaunch launch{
        .settings = settings,
        .exported = exportToLaunch(engine_, request, settings),
        .onCluster = true,
        .tools = {.python = python,
                  .options = {{settings.runner, {"--runner=" + runnerClass(settings.runner)}}}}};
    DataflowCommand command{shellCommand(
        startFolder(request), stageExport(launch, cachedFolder("dataflow", launch.exported.text)))};
    const SharedDocument pipeline = readDocument(launch.exported.text);
    command.code = codeForBeam(engine_, request, *pipeline);
    for (const char* name : {"project", "region", "temp_location"})
      if (beamOption(name, *pipeline, settings.options).empty())
        command.missing.push_back(std::string("--") + name);
    if (usesLocalFiles(*pipeline)) command.missing.emplace_back("--bucket");
    return command;
  });
}

Result<BeamTools> BeamLauncher::findTools(const BeamNeeds& needs, const std::stop_token& stop) {
  return withFirstError(guarded([&] { return findBeamTools(needs, stop); }));
}

Result<void> BeamLauncher::install(const BeamTools& tools, const std::stop_token& stop,
                                   const LineConsumer& log) {
  return withFirstError(guarded([&] {
           for (const Component& component : tools.missing) Installer(stop, log).install(component);
           return true;
         }))
      .transform([](bool /*done*/) {});
}

}  // namespace tenon
