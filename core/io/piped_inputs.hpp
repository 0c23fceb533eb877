// Lets `tenon join` read standard input and other pipes, which a run cannot do: it may read a file twice.
#pragma once

#include <cstdio>
#include <filesystem>
#include <stop_token>

#include "core/base/diagnostic.hpp"
#include "core/base/scratch_folder.hpp"

namespace tenon {

/// Keeps copies of pipes for as long as it lives. Readers go by names, so a private folder has links to them;
/// the copies themselves have no name, and take no room once the process is killed.
class PipedInputs {
 public:
  /// Whether it is `-`, a named pipe, or what a shell gives for `<(command)`.
  static bool isPipe(const std::string& path);

  /// Reads the pipe to its end, and returns the path of a copy whose name says its format.
  Result<std::string> copy(const std::string& path, const std::stop_token& stop);

  /// The problem, naming the pipes instead of their copies.
  Diagnostic withOwnNames(Diagnostic problem) const;

 private:
  std::filesystem::path folderForCopy();

  std::optional<platform::ScratchFolder> folder_;
  std::vector<platform::Descriptor> copies_;
  std::vector<std::pair<std::string, std::string>> names_;  ///< Each copy's path, and its pipe's name.
};

}  // namespace tenon
