// Finds the function that a call names, and matches its arguments with the parameters. Failures throw
// Failure.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/expr/functions.hpp"

namespace tenon::expr {

const Function& calledFunction(Function::Form form, const std::string& name, const Term& at);

/// The arguments in the order of the parameters, with null for an option that was left out.
std::vector<const Term*> orderArguments(const Function& function, std::span<const TermPtr> arguments,
                                        const Term& call);

}  // namespace tenon::expr
