// The command line that starts an export on Beam, and what its options say.
#pragma once

#include <span>

#include "core/launch/beam_runner.hpp"
#include "core/pipeline/document.hpp"

namespace tenon {

std::vector<std::string> beamArguments(const std::filesystem::path& python,
                                       const std::filesystem::path& pipeline,
                                       std::span<const std::string> options);

/// For a POSIX shell: changes to `folder`, unless that is empty, and runs `arguments`.
std::string shellCommand(const std::filesystem::path& folder, std::span<const std::string> arguments);

/// The value that Beam will take: the pipeline's `options` win over the arguments. Empty if neither has it.
std::string beamOption(std::string_view name, const Document& pipeline,
                       std::span<const std::string> arguments);

/// Whether the options give the runner an address, so that it does not run on this machine.
bool namesCluster(const BeamSettings& settings, const Document& pipeline);

/// The pipeline, fit to start from a file outside `folder` on the runner that the arguments name. Throws
/// Failure.
std::string launchableText(const Document& pipeline, const std::filesystem::path& folder);

}  // namespace tenon
