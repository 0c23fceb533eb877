#include "core/expr/typing.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "core/base/wording.hpp"
#include "core/expr/refusals.hpp"

namespace tenon::expr {
namespace {

/// Up to this many items, comparing with each is faster than a binary search.
constexpr std::size_t kFewItems = 4;

NodePtr constantNode(Values values, SourceRange range) {
  const Type type = values.type;
  return std::make_shared<Node>(Node{.type = type,
                                     .range = range,
                                     .mayBeNull = type == Type::Null,
                                     .constant = std::make_shared<const Values>(std::move(values))});
}

Values literalValues(const Literal& literal) {
  constexpr std::array kTypes{Type::Null, Type::Bool, Type::Int, Type::Double, Type::Text};
  Values values(kTypes[literal.index()], 1);
  if (const auto* truth = std::get_if<bool>(&literal)) values.ints[0] = *truth ? 1 : 0;
  if (const auto* integer = std::get_if<Int>(&literal)) values.ints[0] = *integer;
  if (const auto* real = std::get_if<double>(&literal)) values.doubles[0] = *real;
  if (const auto* text = std::get_if<std::string>(&literal)) values.texts[0] = values.addArena().copy(*text);
  return values;
}

// One cell for each of some constants of one type.
Values tableOf(Type type, std::span<const NodePtr> constants) {
  Values table(type, 0);
  for (const NodePtr& constant : constants) appendValues(table, *constant->constant);
  TextArena& arena = table.addArena();
  for (Text& text : table.texts) text = arena.copy(text);
  return table;
}

bool hasType(std::span<const NodePtr> nodes, Type type) {
  return std::ranges::contains(nodes, type, &Node::type);
}

bool fits(const Overload& overload, std::span<const NodePtr> arguments, TypeSet wildcards = 0) {
  return std::ranges::equal(overload.parameters, arguments,
                            [&](Parameter parameter, const NodePtr& argument) {
                              return ((parameter.types | wildcards) & only(argument->type)) != 0;
                            });
}

// The type that the call would have if its empty arguments had values, or Null if that depends on their type.
Type typeDespiteNulls(const Function& function, std::span<const NodePtr> arguments) {
  Type type = Type::Null;
  for (const Overload& overload : function.overloads) {
    if (!fits(overload, arguments, only(Type::Null))) continue;
    if (type != Type::Null && type != overload.result) return Type::Null;
    type = overload.result;
  }
  return type;
}

// Whether some overload could take the arguments that have values, or the operator meets one that has none.
bool failsOnlyOnNull(const Function& function, std::span<const NodePtr> arguments) {
  const auto isEmptyField = [](const NodePtr& node) {
    return node->type == Type::Null && node->kind != Node::Kind::Constant;
  };
  return std::ranges::any_of(arguments, isEmptyField) ||
         std::ranges::any_of(function.overloads, [&](const Overload& overload) {
           return fits(overload, arguments, only(Type::Null));
         });
}

std::string listTypes(std::span<const NodePtr> arguments) {
  while (arguments.size() > 2 && arguments.back()->type == Type::Null)
    arguments = arguments.first(arguments.size() - 1);
  std::string types;
  for (const NodePtr& argument : arguments) {
    if (!types.empty()) types += " and ";
    types += argument->type == Type::Null ? "None" : typeName(argument->type);
  }
  return types;
}

[[noreturn]] void refuseArguments(const Function& function, std::span<const NodePtr> arguments,
                                  const Term& at) {
  const std::string_view name = function.name;
  const Type first = arguments[0]->type;
  if (hasType(arguments, Type::Nested))
    refuseUnsupported(at.token, quote(name) + " on nested values",
                      "Pass the field on whole, or test it with 'is None'.");
  if (name == "%" && first == Type::Text)
    refuseUnsupported(at.token, "formatting with '%'",
                      "Join the parts with + and str(). For a remainder, use int() first.");
  if (name == "*" && (holdsTexts(first) ? holdsInts(arguments[1]->type)
                                        : holdsInts(first) && holdsTexts(arguments[1]->type)))
    refuseUnsupported(at.token, "repeating text or a list with '*'",
                      "To multiply, convert text with int() or float().");
  if (name == "str") refuseUnsupported(at.token, "str() of a list", "Pick an item, as in parts[0].");
  if (!function.yieldsWhen.empty() && first == Type::Text)
    refuseUnsupported(at.token, std::string(name) + "() of one text", "Give it several values, or a list.");

  std::string remedy = "Convert with int(), float() or str().";
  if (!function.usage.empty()) remedy += " It is called as " + std::string(function.usage) + ".";
  const std::string what = name == "[]" ? "Indexing" : name == "[:]" ? "Slicing" : quote(at.name);
  refuseTypes(at.token, what + " does not work on " + listTypes(arguments) + ".", std::move(remedy));
}

// Python gives an integer in those rows where every argument is one, unless the function always gives a
// float.
bool staysWidened(const Function& function, std::span<const NodePtr> arguments) {
  const auto isTrueDouble = [](const NodePtr& node) {
    return node->type == Type::Double && !node->isWidened;
  };
  const auto takesInts = [](const Overload& overload) { return overload.result == Type::Int; };
  return hasType(arguments, Type::Double) && std::ranges::none_of(arguments, isTrueDouble) &&
         std::ranges::any_of(function.overloads, takesInts);
}

Type typeOfBranches(const Node& a, const Node& b, const Term& at) {
  const auto asNumber = [](Type type) { return type == Type::Bool ? Type::Int : type; };
  if (a.type == b.type || b.type == Type::Null) return a.type;
  if (a.type == Type::Null) return b.type;
  if (const auto type = commonType(asNumber(a.type), asNumber(b.type)); type && isNumber(*type)) return *type;
  refuseTypes(at.token,
              quote(at.name) + " would give " + std::string(typeName(a.type)) + " in some rows and " +
                  std::string(typeName(b.type)) + " in others, but a column has one type.",
              "Convert one side with str(), int(), float() or bool(), or use None for a missing value.");
}

NodePtr widen(NodePtr node, Type type) {
  if (node->type == type || node->type == Type::Null) return node;
  node = makeConversion(type == Type::Int ? "widen to integer" : "widen to number", node);
  node->isWidened = true;
  return node;
}

// The item as a constant of `type`, or null if it is not one.
NodePtr constantAs(Type type, const NodePtr& item) {
  constexpr Int kLargestExact = Int{1} << 53U;
  if (item->kind != Node::Kind::Constant || type == Type::Null || type == Type::TextList) return nullptr;
  if (item->type == type) return item;
  if (type != Type::Double || item->type != Type::Int) return nullptr;
  const Int value = item->constant->ints[0];
  return value < -kLargestExact || value > kLargestExact
             ? nullptr
             : makeConstant(static_cast<double>(value), item->range);
}

}  // namespace

NodePtr share(NodePtr node) {
  node->isShared = true;
  return node;
}

NodePtr makeConstant(const Literal& literal, SourceRange range) {
  return constantNode(literalValues(literal), range);
}

NodePtr makeList(std::span<const NodePtr> items, SourceRange range) {
  const Values table = tableOf(Type::Text, items);
  Values list(Type::TextList, 1);
  list.owners = table.owners;
  list.texts[0] = List::keep({table.texts.data(), table.size}, list.addArena()).cell();
  return constantNode(std::move(list), range);
}

NodePtr makeCall(const Function& function, std::vector<NodePtr> arguments, const Term& at) {
  auto node =
      std::make_shared<Node>(Node{.kind = Node::Kind::Call, .range = at.range, .function = &function});
  const auto found =
      std::ranges::find_if(function.overloads, [&](const Overload& each) { return fits(each, arguments); });
  if (found != function.overloads.end()) {
    node->overload = &*found;
    node->type = found->result;
    node->isWidened =
        node->type == Type::Double && function.name != "float" && staysWidened(function, arguments);
  } else if (failsOnlyOnNull(function, arguments)) {
    node->type = typeDespiteNulls(function, arguments);
    node->mayBeNull = node->type == Type::Null;
  } else {
    refuseArguments(function, arguments, at);
  }
  if (function.name == "str" && arguments[0]->isWidened)
    refuseTypes(at.token,
                "The value is of one type in some rows and of another in others, so its text is unclear.",
                "Put int() or float() around the value, or str() around each of its alternatives.");
  node->arguments = std::move(arguments);
  return node;
}

NodePtr makeOperation(std::string_view name, std::vector<NodePtr> arguments, const Term& at) {
  return makeCall(*findFunction(Function::Form::Operator, name), std::move(arguments), at);
}

NodePtr makeChoice(NodePtr condition, NodePtr ifTrue, NodePtr ifFalse, const Term& at) {
  const Type type = typeOfBranches(*ifTrue, *ifFalse, at);
  ifTrue = widen(std::move(ifTrue), type);
  ifFalse = widen(std::move(ifFalse), type);
  return std::make_shared<Node>(Node{.kind = Node::Kind::Choice,
                                     .type = type,
                                     .range = at.range,
                                     .mayBeNull = ifTrue->mayBeNull || ifFalse->mayBeNull,
                                     .isWidened = ifTrue->isWidened || ifFalse->isWidened,
                                     .arguments = {std::move(condition), ifTrue, ifFalse}});
}

NodePtr makeAny(std::span<const NodePtr> conditions, const Term& at) {
  if (conditions.size() == 1) return conditions[0];
  const std::size_t half = conditions.size() / 2;
  return makeOperation("either", {makeAny(conditions.first(half), at), makeAny(conditions.subspan(half), at)},
                       at);
}

NodePtr makeMembership(const NodePtr& value, std::span<const NodePtr> items, const Term& at) {
  if (items.empty())
    return makeChoice(makeTruth(value), makeConstant(false, at.range), makeConstant(false, at.range), at);
  share(value);
  std::vector<NodePtr> tests;
  std::vector<NodePtr> constants;
  for (const NodePtr& item : items) {
    if (NodePtr constant = items.size() > kFewItems ? constantAs(value->type, item) : nullptr)
      constants.push_back(std::move(constant));
    else
      tests.push_back(makeOperation("==", {value, item}, at));
  }
  if (!constants.empty()) {
    Values table = tableOf(value->type == Type::Bool ? Type::Int : value->type, constants);
    std::ranges::sort(table.ints);
    std::ranges::sort(table.doubles);
    std::ranges::sort(table.texts);
    tests.push_back(makeOperation("among sorted", {value, constantNode(std::move(table), at.range)}, at));
  }
  return makeAny(tests, at);
}

NodePtr makeTruth(NodePtr value) {
  if (value->type == Type::Bool && !value->mayBeNull) return value;
  const Term at{.range = value->range};
  return makeCall(*findFunction(Function::Form::Plain, "bool"), {std::move(value)}, at);
}

NodePtr makeConversion(std::string_view name, const NodePtr& value) {
  NodePtr node = makeOperation(name, {value}, Term{.range = value->range});
  node->mayBeNull = value->mayBeNull;
  return node;
}

}  // namespace tenon::expr
