// Evaluates a step's expressions once and keeps each row's error as data, so that later steps can send the
// row one way or the other.
#pragma once

#include "core/ops/project.hpp"

namespace tenon {

/// Adds a column for each projection, as its source gives it, and then two texts that are null unless the row
/// has raised an error: the first such as Python spells it, and as Tenon does. With `areConditions`, each
/// column is the truth of its value.
std::shared_ptr<const Operator> makeAttempt(std::vector<Projection> projections, bool areConditions);

}  // namespace tenon
