// The Python, Beam and Java that a run needs: where they are, and which of them are still to be installed.
#pragma once

#include <set>

#include "core/launch/beam_runner.hpp"

namespace tenon {

inline constexpr std::string_view kBeamVersion = "2.79.0";

struct BeamNeeds {
  std::set<BeamRunner> runners = {};
  bool javaSteps = false;
  /// A cluster's workers cannot use services made for this machine, so Beam then fetches its own.
  bool onCluster = false;
  std::set<std::string> packages = {};
  std::string version = std::string(kBeamVersion);
  std::filesystem::path python = {};  ///< Taken as it is, with the JDK and Maven beside it or on the PATH.
};

struct BeamTools {
  std::filesystem::path python;
  platform::Variables variables;
  std::map<BeamRunner, std::vector<std::string>> options;  ///< Beam's arguments for each runner needed.
  std::vector<Component> missing;                          ///< In the order in which to install them.
};

/// Installs nothing. Throws Failure if a named Python will not do, or if nothing here could install the rest.
BeamTools findBeamTools(const BeamNeeds& needs, const std::stop_token& stop);

/// As Beam's `--runner` takes it.
std::string runnerClass(BeamRunner runner);

}  // namespace tenon
