// The words for a row that failed.
#pragma once

#include <optional>
#include <span>

#include "core/expr/expression.hpp"
#include "core/expr/node.hpp"

namespace tenon::expr {

/// Why a call failed, given its arguments in one row and the fault of its kernel, if any. Nothing if an
/// argument had failed before.
std::optional<RowError> explainFailure(const Source& source, const Node& root, const Node& call,
                                       std::span<const Operand> arguments, const Fault* fault);

}  // namespace tenon::expr
