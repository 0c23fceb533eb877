#pragma once

#include "core/pipeline/document.hpp"

namespace tenon::cli {

/// The step that `--node` names; without one, the last that `suits`. `kind` says in words which those are.
Result<StepId> chooseStep(const Document& document, const std::string& name, const std::string& kind,
                          bool (*suits)(const Step&));

/// Likewise for a preview, where `name` may be `Name.tag`.
Result<StepId> chooseRows(const Document& document, const std::string& name);

}  // namespace tenon::cli
