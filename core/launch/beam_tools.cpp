#include "core/launch/beam_tools.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/diagnostic.hpp"
#include "core/base/wording.hpp"
#include "core/launch/java_services.hpp"

namespace tenon {
namespace {

namespace fs = std::filesystem;

// Prints the first of its arguments that is not installed.
constexpr const char* kPackageProbe = R"(import importlib.metadata, re, sys
for wanted in sys.argv[1:]:
    try:
        importlib.metadata.version(re.match(r"[\w.-]+", wanted)[0])
    except importlib.metadata.PackageNotFoundError:
        sys.exit(wanted)
)";

std::string spaced(const std::vector<std::string>& words) {
  return words | std::views::join_with(' ') | std::ranges::to<std::string>();
}

void want(BeamTools& tools, Component component) {
  if (!component.isInstalled()) tools.missing.push_back(std::move(component));
}

void usePrivatePython(BeamTools& tools, const BeamNeeds& needs) {
  const std::vector<std::string> base{"python=3.11", "pip"};
  const std::string beam = "apache-beam[yaml]==" + needs.version;
  const fs::path home = cachedFolder("python", spaced(base) + beam);
  tools.python = home / "bin/python";
  tools.variables["PYTHONNOUSERSITE"] = "1";
  if (Component python{"Python and Apache Beam " + needs.version + " (0.8 GB)", home};
      !python.isInstalled()) {
    python.fill = [create = condaCreate(home, base), home, beam](const Installer& installer) {
      installer.run(create);
      installer.run(pipInstall(home, {beam}));
    };
    tools.missing.push_back(std::move(python));
  }
  if (needs.packages.empty()) return;

  // They go in a layer over Beam's environment, which another run may be using.
  const auto packages = std::ranges::to<std::vector>(needs.packages);
  const fs::path layer = cachedFolder("packages", home.string() + spaced(packages));
  want(tools,
       {"Python packages: " + spaced(packages), layer,
        [python = tools.python, layer, packages](const Installer& installer) {
          installer.run({{python, "-I", "-m", "venv", "--system-site-packages", "--without-pip", layer}});
          installer.run(pipInstall(layer, packages));
        }});
  tools.python = layer / "bin/python";
}

void useNamedPython(BeamTools& tools, const BeamNeeds& needs, const std::stop_token& stop) {
  const std::string name = printable(needs.python.string());
  const auto refuse = [](std::string message, std::string remedy) {
    return Failure({.code = "bad-python", .message = std::move(message), .remedy = std::move(remedy)});
  };
  const auto python = platform::findProgram(needs.python);
  if (!python)
    throw refuse("There is no program " + name + ".", "Name a Python itself, such as .venv/bin/python.");
  tools.python = *python;

  std::vector<std::string> wanted{"apache-beam[yaml]"};
  wanted.append_range(needs.packages);
  platform::Command probe{.arguments = {*python, "-c", kPackageProbe}, .variables = tools.variables};
  probe.arguments.append_range(wanted);
  std::string lastLine;
  if (runLogged(probe, stop, [&](std::string_view line) { lastLine = line; }) == 0) return;
  if (!std::ranges::contains(wanted, lastLine))
    throw refuse(name + " does not work as a Python: " + quote(lastLine) + ".",
                 "Name a Python 3 that has Beam.");
  throw refuse(name + " lacks the package " + quote(lastLine) + ".",
               "Install it there with pip, or name no Python and Tenon installs its own.");
}

std::optional<JavaTools> javaNear(const fs::path& python) {
  const auto find = [&](const char* name) {
    return platform::findProgram(python.parent_path() / name).or_else([&] {
      return platform::findProgram(name);
    });
  };
  const auto compiler = find("javac");
  const auto maven = find("mvn");
  if (!compiler || !maven) return std::nullopt;
  return JavaTools{fs::canonical(*compiler).parent_path().parent_path(), *maven};
}

JavaTools privateJava(BeamTools& tools) {
  const std::vector<std::string> packages{"openjdk=17", "maven"};
  const fs::path home = cachedFolder("java", spaced(packages));
  if (Component java{"OpenJDK 17 and Maven (0.5 GB)", home}; !java.isInstalled()) {
    java.fill = [create = condaCreate(home, packages)](const Installer& installer) { installer.run(create); };
    tools.missing.push_back(std::move(java));
  }
  return {home / "lib/jvm", home / "bin/mvn"};
}

void useJava(BeamTools& tools, const BeamNeeds& needs) {
  const auto own = needs.python.empty() ? std::nullopt : javaNear(tools.python);
  const JavaTools java = own ? *own : privateJava(tools);
  tools.variables["JAVA_HOME"] = java.home;
  // Beam takes the job servers' Java from here instead.
  tools.variables["PATH"] = (java.home / "bin").string() + ':' + platform::variable("PATH");
  if (needs.onCluster) return;

  if (needs.javaSteps) want(tools, javaService(JavaService::Sql, java));
  for (const auto& [runner, service] :
       {std::pair(BeamRunner::Flink, JavaService::Flink), std::pair(BeamRunner::Spark, JavaService::Spark)}) {
    if (!needs.runners.contains(runner)) continue;
    want(tools, javaService(service, java));
    tools.options[runner].append_range(std::array<std::string, 2>{
        "--" + std::string(nameOf(runner)) + "_job_server_jar=" + serviceJar(service).string(),
        "--environment_type=LOOPBACK"});
  }
  if (needs.runners.contains(BeamRunner::Spark)) tools.variables["SPARK_LOCAL_IP"] = "127.0.0.1";
}

}  // namespace

BeamTools findBeamTools(const BeamNeeds& needs, const std::stop_token& stop) {
  // With a safe path, a `csv.py` beside the pipeline does not take the place of Python's own.
  BeamTools tools{.variables = {{"PYTHONUNBUFFERED", "1"}, {"PYTHONUTF8", "1"}, {"PYTHONSAFEPATH", "1"}}};
  // Google's libraries would otherwise look for a cloud's metadata server.
  if (platform::variable("NO_GCE_CHECK") != "false") tools.variables["NO_GCE_CHECK"] = "true";
  for (const BeamRunner runner : needs.runners) tools.options[runner] = {"--runner=" + runnerClass(runner)};

  if (needs.python.empty())
    usePrivatePython(tools, needs);
  else
    useNamedPython(tools, needs, stop);
  if (needs.javaSteps || needs.runners.contains(BeamRunner::Flink) ||
      needs.runners.contains(BeamRunner::Spark))
    useJava(tools, needs);
  if (!needs.onCluster) tools.variables["BEAM_SERVICE_OVERRIDES"] = serviceOverrides();
  return tools;
}

std::string runnerClass(BeamRunner runner) {
  // Beam's `DirectRunner` may choose Prism, which it would download.
  constexpr std::array kClasses{"FnApiRunner", "FlinkRunner", "SparkRunner", "DataflowRunner"};
  return kClasses[static_cast<std::size_t>(runner)];
}

}  // namespace tenon
