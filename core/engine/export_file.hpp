// An export saved as a file, by the command line or the editor.
#pragma once

#include "core/engine/beam_advisor.hpp"

namespace tenon {

/// Exports with paths that start at `path`'s folder, and writes it there. Refuses to replace `pipelineFile`,
/// which may be empty, or a data file.
std::expected<Exported, Diagnostics> saveExport(Engine& engine, const Request& request, ExportOptions options,
                                                const std::filesystem::path& pipelineFile,
                                                const std::filesystem::path& path);

/// The shell command that runs a saved export on Beam's direct runner.
std::string commandForExport(const std::filesystem::path& path);

}  // namespace tenon
