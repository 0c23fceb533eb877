// Folders in the user's cache that are filled once and never changed. A mark is written last, under a lock,
// so an install that is interrupted, or made twice at once, leaves no half of one in use.
#pragma once

#include "core/base/diagnostic.hpp"
#include "core/base/process.hpp"

namespace tenon {

/// Takes one line at a time, with no line break.
using LineConsumer = std::function<void(std::string_view)>;

/// `$TENON_CACHE`, or `tenon` in the user's cache folder.
std::filesystem::path cacheFolder();

/// `beam/NAME-DIGEST` there. `recipe` is all that decides its contents.
std::filesystem::path cachedFolder(std::string_view name, std::string_view recipe);

class Installer;

struct Component {
  std::string title;  ///< With a rough size, for the question that comes before installing.
  std::filesystem::path folder;
  /// Makes `folder`, which does not exist yet.
  std::function<void(const Installer&)> fill;

  bool isInstalled() const;
};

/// Failures throw Failure.
class Installer {
 public:
  Installer(std::stop_token stop, LineConsumer log) : stop_(std::move(stop)), log_(std::move(log)) {}

  /// Waits if another process is installing it.
  void install(const Component& component) const;
  /// One step of a `fill`, which must succeed.
  void run(const platform::Command& command) const;

 private:
  std::stop_token stop_;
  LineConsumer log_;
};

/// Makes a conda environment. Throws Failure if this machine has no program for that.
platform::Command condaCreate(const std::filesystem::path& folder, const std::vector<std::string>& packages);
/// Into the environment in `folder`.
platform::Command pipInstall(const std::filesystem::path& folder, const std::vector<std::string>& packages);

/// `runProgram`, with a Failure for a cancel and for a program that cannot start.
int runLogged(const platform::Command& command, const std::stop_token& stop, const LineConsumer& log);

Failure cannotStart(const platform::Command& command, const std::error_code& cause);

}  // namespace tenon
