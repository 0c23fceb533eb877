// Runs a pipeline on real Beam. Calls behave as the Engine's do.
#pragma once

#include "core/engine/beam_advisor.hpp"
#include "core/launch/beam_tools.hpp"

namespace tenon {

/// A run that is ready to start, once the person agrees to install `tools.missing`.
struct BeamLaunch {
  BeamSettings settings;
  Exported exported;
  bool onCluster = false;
  BeamTools tools;
  Diagnostics warnings;
  std::vector<CodePiece> code;  ///< What only Beam runs, and so `Request::trusted` does not speak for.
};

/// Dataflow costs money and needs the person's account, so Tenon only says how to start it.
struct DataflowCommand {
  std::string text;  ///< For a shell. It names an export that is kept in the cache folder.
  /// What it cannot work without, out of `--project`, `--region`, `--temp_location` and `--bucket`.
  std::vector<std::string> missing;
  std::vector<CodePiece> code;  ///< As in BeamLaunch.
};

class BeamLauncher {
 public:
  explicit BeamLauncher(Engine& engine) : engine_(engine) {}

  /// Exports, and checks the saved expectations if the run is to read the local files.
  std::expected<BeamLaunch, Diagnostics> prepare(const Request& request, const BeamSettings& settings);

  /// Installs what is missing, runs Beam, and returns the paths that it wrote. Not for Dataflow.
  static Result<std::vector<std::string>> run(const Request& request, const BeamLaunch& launch,
                                              const LineConsumer& log);

  std::expected<DataflowCommand, Diagnostics> dataflowCommand(const Request& request,
                                                              const BeamSettings& settings);

  /// For those who start Beam themselves: the first installs nothing, and the second what it found missing.
  static Result<BeamTools> findTools(const BeamNeeds& needs, const std::stop_token& stop);
  static Result<void> install(const BeamTools& tools, const std::stop_token& stop, const LineConsumer& log);

 private:
  Engine& engine_;
};

}  // namespace tenon
