#include "core/base/installer.hpp"

#include <format>
#include <thread>

#include "core/base/files.hpp"
#include "core/base/linux_calls.hpp"
#include "core/base/wording.hpp"

namespace tenon {
namespace {

constexpr std::string_view kCompleteMark = ".complete";

platform::Descriptor awaitLock(const std::filesystem::path& path, const std::stop_token& stop,
                               const LineConsumer& log) {
  constexpr std::chrono::milliseconds kPause{100};
  for (bool isFirst = true; !stop.stop_requested(); isFirst = false) {
    if (auto lock = platform::tryLock(path)) return *std::move(lock);
    if (isFirst) log("Waiting for another Tenon, which is installing the same.");
    std::this_thread::sleep_for(kPause);
  }
  throw Failure(cancelled());
}

// The last two are the one that ./dev fetches and the one that the packages bring.
std::filesystem::path packageManager() {
  for (const std::filesystem::path& name :
       {std::filesystem::path("micromamba"), std::filesystem::path("mamba"), std::filesystem::path("conda"),
        cacheFolder() / "micromamba", platform::executablePath().parent_path() / "../libexec/micromamba"})
    if (const auto found = platform::findProgram(name)) return *found;
  throw Failure({.code = "no-package-manager",
                 .message = "Tenon installs Python and Java with micromamba, mamba or conda, and found none.",
                 .remedy = "Install one of them, or name a Python of your own (--python)."});
}

}  // namespace

std::filesystem::path cacheFolder() {
  if (const std::string own = platform::variable("TENON_CACHE"); !own.empty())
    return std::filesystem::absolute(own);
  const std::filesystem::path caches = platform::variable("XDG_CACHE_HOME");
  return std::filesystem::absolute(
      (caches.empty() ? std::filesystem::path(platform::variable("HOME")) / ".cache" : caches) / "tenon");
}

std::filesystem::path cachedFolder(std::string_view name, std::string_view recipe) {
  return cacheFolder() / "beam" / std::format("{}-{:016x}", name, std::hash<std::string_view>()(recipe));
}

bool Component::isInstalled() const {
  std::error_code ignored;
  return std::filesystem::exists(folder / kCompleteMark, ignored);
}

void Installer::install(const Component& component) const {
  if (component.isInstalled()) return;
  try {
    std::filesystem::create_directories(component.folder.parent_path());
    const platform::Descriptor lock = awaitLock(component.folder.string() + ".lock", stop_, log_);
    if (component.isInstalled()) return;
    log_("Installing " + component.title + " in " + component.folder.string());
    std::filesystem::remove_all(component.folder);
    component.fill(*this);
    putFile(component.folder / kCompleteMark, "");
  } catch (const std::system_error& error) {
    throw Failure({.code = "install-failed",
                   .message = "Cannot install in " + printable(component.folder.string()) + ": " +
                              error.code().message() + ".",
                   .remedy = "Set TENON_CACHE to a folder that you can write to."});
  }
}

void Installer::run(const platform::Command& command) const {
  if (const int code = runLogged(command, stop_, log_); code != 0)
    throw Failure({.code = "install-failed",
                   .message = "The installation failed: " +
                              quote(std::filesystem::path(command.arguments.front()).filename().string()) +
                              " ended with code " + std::to_string(code) + ".",
                   .remedy = "The log says why. Check the network and the free disk space, and run again."});
}

platform::Command condaCreate(const std::filesystem::path& folder, const std::vector<std::string>& packages) {
  platform::Command command{{packageManager(), "create", "--yes", "--quiet", "--prefix", folder,
                             "--override-channels", "--channel", "conda-forge"}};
  command.arguments.append_range(packages);
  return command;
}

// Without -I, pip would count on packages in the user's home, which may go.
platform::Command pipInstall(const std::filesystem::path& folder, const std::vector<std::string>& packages) {
  platform::Command command{{folder / "bin/python", "-I", "-m", "pip", "install", "--no-input",
                             "--progress-bar=off", "--no-warn-script-location", "--root-user-action=ignore",
                             "--"}};
  command.arguments.append_range(packages);
  return command;
}

int runLogged(const platform::Command& command, const std::stop_token& stop, const LineConsumer& log) {
  try {
    const int code = platform::runProgram(command, stop, log);
    if (stop.stop_requested()) throw Failure(cancelled());
    return code;
  } catch (const std::system_error& error) {
    throw cannotStart(command, error.code());
  }
}

Failure cannotStart(const platform::Command& command, const std::error_code& cause) {
  return Failure(
      {.code = "cannot-start",
       .message = "Cannot start " + printable(command.arguments.front()) + ": " + cause.message() + "."});
}

}  // namespace tenon
