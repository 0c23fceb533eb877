// What the command line and the editor both do with an export: save it, and tell of it.
#pragma once

#include "core/engine/beam_advisor.hpp"

namespace tenon {

/// Exports with paths that start at `path`'s folder, and writes it there. Refuses to replace `pipelineFile`,
/// which may be empty, or a data file.
std::expected<Exported, Diagnostics> saveExport(Engine& engine, const Request& request, ExportOptions options,
                                                const std::filesystem::path& pipelineFile,
                                                const std::filesystem::path& path);

/// Differences that read alike, as one.
struct ExportChange {
  std::vector<std::string> steps;
  std::string title;  ///< What Export did. Empty for what it can only point out.
  std::vector<std::string> reasons;
};

std::vector<ExportChange> changesOf(const Exported& exported);

/// The shell command that runs a saved export on Beam's direct runner.
std::string commandForExport(const std::filesystem::path& path);

}  // namespace tenon
