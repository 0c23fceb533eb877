// Third stage: resolves a tree's names against a schema and the table of functions, and rewrites it as typed
// nodes.
#pragma once

#include <vector>

#include "core/expr/expression.hpp"
#include "core/expr/node.hpp"
#include "core/expr/parser.hpp"
#include "core/table/schema.hpp"

namespace tenon::expr {

struct BoundTree {
  NodePtr value;  ///< As a column holds it: a list is JSON.
  NodePtr truth;
  std::vector<std::size_t> fields;
  Diagnostics warnings;
  std::vector<Mention> mentions;
  bool givesDate = false;
};

/// For a condition, the value is the truth. Throws Failure.
BoundTree bindTree(const Term& root, const Schema& input, bool isCondition, bool isLambda);

/// The tree that reads the only field of a batch.
BoundTree bindWholeField(const Field& field);

}  // namespace tenon::expr
