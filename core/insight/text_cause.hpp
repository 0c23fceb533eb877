#pragma once

#include <span>

#include "core/insight/column_profile.hpp"
#include "core/run/runner.hpp"

namespace tenon {

/// Fills in ColumnProfile::textCause, if the step reads a CSV file. Its sources must be verified.
void findTextCauses(Runner& runner, StepId step, std::span<ColumnProfile> profiles);

}  // namespace tenon
