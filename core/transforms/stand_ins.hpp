// A local file whose rows take the place of those of a step that runs on Beam only, so that the steps after
// it can be checked and previewed. It is kept under `x-tenon.stand_in`, by the step's name. A run never takes
// its rows for real.
#pragma once

#include "core/pipeline/edits.hpp"
#include "core/transforms/step_report.hpp"

namespace tenon {

/// The code of the warning on a step whose rows come from its stand-in. Such a step is StepState::Ready, and
/// its report is that of the file's reader.
inline constexpr std::string_view kStandIn = "stand-in";

/// The path as it is written; null if the step has none. It starts where the steps' own paths do.
const yaml::Node* standInOf(const Document& document, const Step& step);

/// An empty path clears it.
Edits setStandIn(const Document& document, StepId step, std::string_view path);

/// Whether the step's rows come from its stand-in, by the diagnostics of a check.
bool usesStandIn(std::span<const Diagnostic> diagnostics, std::string_view step);

/// Whether to offer one: the step runs on Beam only, with a stand-in or without, and is no writer.
bool takesStandIn(const Step& step, const StepReport& report, std::span<const Diagnostic> diagnostics);

}  // namespace tenon
