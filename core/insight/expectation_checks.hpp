// An expectation compares two inputs of a Join as they are, on the links between them, whatever the Join
// keeps.
#pragma once

#include "core/insight/expectation_result.hpp"
#include "core/run/runner.hpp"

namespace tenon {

/// Every kind for each direction of each pair of linked inputs, as saved or else on offer.
std::vector<ExpectationResult> checkAllExpectations(Runner& runner, StepId join);

/// An error for each saved one that is broken, or that names two inputs with no link.
Diagnostics brokenExpectations(Runner& runner, StepId join);

}  // namespace tenon
