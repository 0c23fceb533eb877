// The Python that workers run on: a small private one, installed on first use, or one that the person names.
#pragma once

#include "core/base/installer.hpp"

namespace tenon {

struct PythonSettings {
  std::filesystem::path program = {};  ///< Empty for the private one.
  /// Asked before the private one is installed. Without it, the answer is no.
  std::function<bool(const Component&)> agreesToInstall = {};
  /// Gets the installer's output and what users' code prints, on any thread, one line at a time.
  LineConsumer log = {};
};

/// The code of the error when the private Python is needed, and nobody has agreed to install it.
inline constexpr std::string_view kPythonMissing = "python-missing";

/// For `Installer::install`, by those who ask and install ahead of a request.
Component privatePython();

/// The program, with no arguments yet. Installs it if need be. Throws Failure.
platform::Command findInterpreter(const PythonSettings& settings, const std::stop_token& stop);

}  // namespace tenon
