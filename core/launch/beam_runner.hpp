// The runners that Tenon can start Beam on, and what a person chooses for such a run.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "core/base/installer.hpp"

namespace tenon {

enum class BeamRunner : std::uint8_t { Direct, Flink, Spark, Dataflow };

/// By BeamRunner, as the command line and the settings spell them.
inline constexpr std::array<std::string_view, 4> kBeamRunnerNames{"direct", "flink", "spark", "dataflow"};

inline std::string_view nameOf(BeamRunner runner) {
  return kBeamRunnerNames[static_cast<std::size_t>(runner)];
}

struct BeamSettings {
  BeamRunner runner = BeamRunner::Direct;
  std::filesystem::path python = {};  ///< One that has Beam. Empty for Tenon's private one.
  bool withoutJava = false;
  std::string bucket = {};
  std::vector<std::string> options = {};  ///< Beam's own, one argument each.
};

}  // namespace tenon
