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
  return std::ranges::contains(nodes, only(type), &Node::typeSet);
}

bool fits(const Overload& overload, std::span<const NodePtr> arguments, TypeSet wildcards = 0) {
  if (!overload.isVariadic && overload.parameters.size() != arguments.size()) return false;
  for (std::size_t i = 0; i < arguments.size(); ++i)
    if (((overload.parameter(i).types | wildcards) & arguments[i]->typeSet()) == 0) return false;
  return true;
}

// An overload with the result that the call would have if its empty arguments had values, or null if that
// depends on their type.
const Overload* resultDespiteNulls(const Function& function, std::span<const NodePtr> arguments) {
  const Overload* found = nullptr;
  for (const Overload& overload : function.overloads) {
    if (!fits(overload, arguments, only(Type::Null))) continue;
    if (found != nullptr && (found->result != overload.result || found->guise != overload.guise))
      return nullptr;
    found = &overload;
  }
  return found;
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
    types += classWord(*argument);
  }
  return types;
}

[[noreturn]] void refuseArguments(const Function& function, std::span<const NodePtr> arguments,
                                  const Term& at) {
  const std::string_view name = function.name;
  const Type first = arguments[0]->type;
  const bool isMember = function.form == Function::Form::Method || function.form == Function::Form::Attribute;
  const bool isGuised =
      std::ranges::any_of(arguments, [](const NodePtr& node) { return node->guise != Guise::None; });
  if (isGuised && hasType(arguments, Type::Text) && (name[0] == '<' || name[0] == '>' || name == "-"))
    refuseTypes(at.token, quote(at.name) + " does not work on " + listTypes(arguments) + ".",
                "Read the text with datetime.date.fromisoformat() first.");
  if (isMember && arguments[0]->typeSet() == only(Type::Text) && arguments.size() <= 2 &&
      (function.overloads[0].parameters[0].types & only(Type::Text)) == 0)
    refuseTypes(at.token, "Text has no " + quote(name) + ".",
                "A date in a field is text. Read it first, with datetime.date.fromisoformat() or "
                "datetime.datetime.strptime().");
  if (hasType(arguments, Type::Nested) || isGuised || (isMember && first == Type::TextList) ||
      name == "sorted" || name == "join" || name == "repr" || name == "format")
    refuseUnsupported(at.token, quote(name) + " on " + listTypes(arguments),
                      first == Type::Nested ? "Pick a part first, as in order.id or items[0]."
                                            : "Convert the value first.");
  if (name == "%" && first == Type::Text)
    refuseUnsupported(at.token, "formatting with '%'",
                      "Write an f-string. For a remainder, use int() first.");
  if (name == "*" && (holdsTexts(first) ? holdsInts(arguments[1]->type)
                                        : holdsInts(first) && holdsTexts(arguments[1]->type)))
    refuseUnsupported(at.token, "repeating text or a list with '*'",
                      "To multiply, convert text with int() or float().");
  if (name == "str")
    refuseUnsupported(at.token, "str() of a list", "Join the items, as in ', '.join(parts).");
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
  if (a.guise == Guise::Match || b.guise == Guise::Match)
    refuseUnsupported(at.token, "a match as one of several alternatives",
                      "Put bool() around it, or take its group() first.");
  if (a.typeSet() == b.typeSet() || b.type == Type::Null) return a.type;
  if (a.type == Type::Null) return b.type;
  if (a.guise != Guise::None || b.guise != Guise::None || (isJson(a.type) && isJson(b.type)))
    refuseUnsupported(at.token,
                      "alternatives of " + std::string(classWord(a)) + " and " + std::string(classWord(b)),
                      "Convert one of them.");
  if (const auto type = commonType(asNumber(a.type), asNumber(b.type)); type && isNumber(*type)) return *type;
  refuseTypes(at.token,
              quote(at.name) + " would give " + std::string(typeName(a.type)) + " in some rows and " +
                  std::string(typeName(b.type)) + " in others, but a column has one type.",
              "Convert one side with str(), int(), float() or bool(), or use None for a missing value.");
}

// In `items or []`, the empty list is one of the other's kind.
void matchEmptyList(NodePtr& node, const Node& other) {
  if (node->kind != Node::Kind::Constant || node->type != Type::TextList ||
      !node->constant->texts[0].empty() || other.detail.form != Detail::Form::List)
    return;
  Values json = literalValues(std::string("[]"));
  json.type = Type::Nested;
  node = constantNode(std::move(json), node->range);
  node->detail = other.detail;
}

Detail detailOfBranches(const Node& a, const Node& b) {
  if (a.type != Type::Nested && b.type != Type::Nested) return {};
  return commonField({"", a.type, a.detail}, {"", b.type, b.detail}).detail;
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

Text constantText(const Node& argument, std::string_view what) {
  if (argument.kind != Node::Kind::Constant || argument.type != Type::Text)
    refuseUnsupported(argument.range, "a " + std::string(what) + " that is computed", "Write it in quotes.");
  return argument.constant->texts[0];
}

void refuseIfWidened(const Node& value, const Term& at) {
  if (value.isWidened)
    refuseUnsupported(at.token,
                      "the text of a value that is of one type in some rows and of another in others",
                      "Put int() or float() around the value, or str() around each of its alternatives.");
}

std::string_view classWord(const Node& node) {
  switch (node.guise) {
    case Guise::None: return node.type == Type::Null ? "None" : typeName(node.type);
    case Guise::Date: return "date";
    case Guise::Moment: return "datetime";
    case Guise::Duration: return "timedelta";
    case Guise::Tuple: return "tuple";
    case Guise::Match: return "match";
    default: return "list";
  }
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
    node->guise = found->guise;
    node->mayBeNull = found->guise == Guise::Match || function.name == "group";
    node->isWidened =
        node->type == Type::Double && function.name != "float" && staysWidened(function, arguments);
  } else if (failsOnlyOnNull(function, arguments)) {
    if (const Overload* alike = resultDespiteNulls(function, arguments)) {
      node->type = alike->result;
      node->guise = alike->guise;
    }
    node->mayBeNull = node->type == Type::Null;
  } else {
    refuseArguments(function, arguments, at);
  }
  if (function.name == "str" || function.name == "repr") refuseIfWidened(*arguments[0], at);
  node->arguments = std::move(arguments);
  if (function.prepare != nullptr) function.prepare(*node, at);
  return node;
}

NodePtr makeOperation(std::string_view name, std::vector<NodePtr> arguments, const Term& at) {
  return makeCall(*findFunction(Function::Form::Operator, name), std::move(arguments), at);
}

NodePtr makeChoice(NodePtr condition, NodePtr ifTrue, NodePtr ifFalse, const Term& at) {
  // A comparison that fails in every row may have no type.
  if (condition->type == Type::Null) condition = makeTruth(std::move(condition));
  matchEmptyList(ifTrue, *ifFalse);
  matchEmptyList(ifFalse, *ifTrue);
  const Type type = typeOfBranches(*ifTrue, *ifFalse, at);
  ifTrue = widen(std::move(ifTrue), type);
  ifFalse = widen(std::move(ifFalse), type);
  return std::make_shared<Node>(Node{.kind = Node::Kind::Choice,
                                     .type = type,
                                     .guise = std::max(ifTrue->guise, ifFalse->guise),
                                     .range = at.range,
                                     .mayBeNull = ifTrue->mayBeNull || ifFalse->mayBeNull,
                                     .isWidened = ifTrue->isWidened || ifFalse->isWidened,
                                     .arguments = {std::move(condition), ifTrue, ifFalse},
                                     .detail = detailOfBranches(*ifTrue, *ifFalse)});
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
    if (NodePtr constant =
            items.size() > kFewItems && value->guise == Guise::None ? constantAs(value->type, item) : nullptr)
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
  if (value->detail.form == Detail::Form::Row) return makeOperation("is present", {std::move(value)}, at);
  if (value->guise == Guise::Match) {
    NodePtr test = makeOperation("has match", value->arguments, at);
    test->function = value->function;
    test->prepared = value->prepared;
    return test;
  }
  return makeCall(*findFunction(Function::Form::Plain, "bool"), {std::move(value)}, at);
}

NodePtr makeConversion(std::string_view name, const NodePtr& value) {
  NodePtr node = makeOperation(name, {value}, Term{.range = value->range});
  node->mayBeNull = value->mayBeNull;
  return node;
}

}  // namespace tenon::expr
