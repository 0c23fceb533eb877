// Last stage: runs a typed tree over a batch.
//
// An error is a state of a cell, so a branch can run over all rows in one tight loop and still short-circuit:
// the choice drops the cells of the rows that did not take it, failed or not. Only when a failed cell reaches
// the result is that row run again by itself, to find the words for it.
#pragma once

#include "core/expr/expression.hpp"
#include "core/expr/node.hpp"

namespace tenon::expr {

Evaluation evaluateTree(const Source& source, const Node& root, const Batch& batch);

/// The errors of the rows that are Failed in `result`.
std::vector<RowError> findErrors(const Source& source, const Node& root, const Batch& batch,
                                 const Values& result);

}  // namespace tenon::expr
