// Makes the nodes that reach into rows and lists, typed by their Detail. Failures throw Failure.
#pragma once

#include "core/expr/typing.hpp"

namespace tenon::expr {

/// `row.name`, with the name of `at`.
NodePtr makeMember(NodePtr row, const Term& at);

/// `[a, b]`, of values that are all of one type, or null.
NodePtr makeListOf(std::span<const NodePtr> items, const Term& at);

/// As makeCall, where an argument may also be a list that is held as JSON.
NodePtr makeCallOnLists(const Function& function, std::vector<NodePtr> arguments, const Term& at);

}  // namespace tenon::expr
