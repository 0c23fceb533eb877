// Makes nodes, working out their types. Failures throw Failure.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/expr/functions.hpp"
#include "core/expr/node.hpp"
#include "core/expr/parser.hpp"

namespace tenon::expr {

/// Marks a node that is about to get a second parent.
NodePtr share(NodePtr node);

NodePtr makeConstant(const Literal& literal, SourceRange range);
/// Takes constants of Type::Text.
NodePtr makeList(std::span<const NodePtr> items, SourceRange range);

/// The value of an argument that must be quoted text, which is the call's `what`.
Text constantText(const Node& argument, std::string_view what);
/// For a value that is about to become text.
void refuseIfWidened(const Node& value, const Term& at);
/// The word for its class in a message.
std::string_view classWord(const Node& node);

/// In these, `at` is the term that the node is for.
NodePtr makeCall(const Function& function, std::vector<NodePtr> arguments, const Term& at);
NodePtr makeOperation(std::string_view name, std::vector<NodePtr> arguments, const Term& at);
NodePtr makeChoice(NodePtr condition, NodePtr ifTrue, NodePtr ifFalse, const Term& at);
/// Whether any of the conditions holds. All are evaluated, and there is at least one.
NodePtr makeAny(std::span<const NodePtr> conditions, const Term& at);
/// `value in [items]`.
NodePtr makeMembership(const NodePtr& value, std::span<const NodePtr> items, const Term& at);

/// Python's truth value, as a Bool that is never null.
NodePtr makeTruth(NodePtr value);
/// A step that keeps the value's meaning, and so its nulls.
NodePtr makeConversion(std::string_view name, const NodePtr& value);

}  // namespace tenon::expr
