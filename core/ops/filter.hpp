#pragma once

#include "core/exec/stream.hpp"
#include "core/ops/computation.hpp"

namespace tenon {

/// Keeps the rows for which the condition is true. It drops a row whose error was only noted.
std::shared_ptr<const Operator> makeFilter(Computation condition, RowErrors& errors);

}  // namespace tenon
