#pragma once

#include "core/pipeline/document.hpp"

namespace tenon::cli {

/// The step that `--node` names; without one, the last that `suits`. `kind` says in words which those are.
Result<StepId> chooseStep(const Document& document, const std::string& name, const std::string& kind,
                          bool (*suits)(const Step&));

}  // namespace tenon::cli
