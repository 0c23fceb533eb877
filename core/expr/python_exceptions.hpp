// What CPython 3.11 raises where a row fails, spelled as `repr` spells it, which is what Beam's error rows
// hold.
#pragma once

#include <span>
#include <string>

#include "core/expr/node.hpp"

namespace tenon::expr {

/// In both, `arguments` have one row.
std::string exceptionForNull(const Node& call, std::span<const Operand> arguments);
std::string exceptionForFault(const Fault& fault, std::span<const Operand> arguments);

}  // namespace tenon::expr
