#include "core/python/interpreter.hpp"

#include "core/base/diagnostic.hpp"
#include "core/base/wording.hpp"

namespace tenon {

Component privatePython() {
  // The version of Python is Beam's, so that exceptions are worded alike. Older Jinjas have holes in their
  // sandbox.
  const std::vector<std::string> packages{"python=3.11", "jinja2>=3.1.6,<4", "fastavro=1.12", "zstandard",
                                          "cramjam"};
  std::string recipe;
  for (const std::string& package : packages) recipe += package + ' ';
  const std::filesystem::path folder = cachedFolder("worker", recipe);
  return {"Python, with Jinja and fastavro (0.2 GB)", folder,
          [=](const Installer& installer) { installer.run(condaCreate(folder, packages)); }};
}

platform::Command findInterpreter(const PythonSettings& settings, const std::stop_token& stop) {
  // A fixed seed gives a set the same order in every worker.
  platform::Command command{.variables = {{"PYTHONHASHSEED", "0"}, {"PYTHONUTF8", "1"}}};
  if (!settings.program.empty()) {
    const auto found = platform::findProgram(settings.program);
    if (!found)
      throw Failure({.code = "bad-python",
                     .message = "There is no program " + printable(settings.program.string()) + ".",
                     .remedy = "Name a Python itself, such as .venv/bin/python."});
    command.arguments = {*found};
    return command;
  }
  const Component python = privatePython();
  if (!python.isInstalled() && !(settings.agreesToInstall && settings.agreesToInstall(python)))
    throw Failure({.code = std::string(kPythonMissing),
                   .message = "This needs a download, once: " + python.title + ".",
                   .remedy = "Agree to install it (--yes), or name a Python of your own (--python)."});
  Installer(stop, settings.log ? settings.log : [](std::string_view) {}).install(python);
  command.arguments = {python.folder / "bin/python"};
  command.variables.insert({{"PYTHONNOUSERSITE", "1"}, {"PYTHONPATH", ""}, {"PYTHONHOME", ""}});
  return command;
}

}  // namespace tenon
