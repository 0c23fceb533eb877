#include "core/expr/binder.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <span>
#include <string>
#include <utility>

#include "core/base/wording.hpp"
#include "core/expr/arguments.hpp"
#include "core/expr/format_typing.hpp"
#include "core/expr/functions.hpp"
#include "core/expr/nested_typing.hpp"
#include "core/expr/refusals.hpp"
#include "core/expr/typing.hpp"
#include "core/expr/unicode.hpp"
#include "core/table/beam_objects.hpp"
#include "core/table/text_order.hpp"

namespace tenon::expr {
namespace {

bool isCollection(const Term& term) {
  return term.kind == Term::Kind::List || term.kind == Term::Kind::Tuple || term.kind == Term::Kind::Set;
}

std::optional<Int> integerLiteral(const Term& term) {
  const auto* integer = std::get_if<Int>(&term.literal);
  return integer != nullptr ? std::optional(*integer) : std::nullopt;
}

bool isModuleName(std::string_view name) {
  return name == "math" || name == "re" || name == "datetime" || name == "unicodedata";
}

// The module in `__import__('re')`, which is the only way to one that Beam gives an expression.
const std::string* importedModule(const Term& term) {
  if (term.kind != Term::Kind::Function || term.name != "__import__" || term.children.size() != 1)
    return nullptr;
  const auto* name = std::get_if<std::string>(&term.children[0]->literal);
  return name != nullptr && isModuleName(*name) ? name : nullptr;
}

// So `order and order.id` has one type.
bool isFalseOnlyIfNull(const Node& node) {
  return node.detail.form == Detail::Form::Row || node.guise == Guise::Date || node.guise == Guise::Moment ||
         node.guise == Guise::Match;
}

bool isSequence(const Term& term) {
  return (term.kind == Term::Kind::List || term.kind == Term::Kind::Tuple) && !term.children.empty();
}

class Binder {
 public:
  Binder(const Schema& input, bool isLambda, const Term* result)
      : input_(input), isLambda_(isLambda), result_(result) {}

  NodePtr value(const Term& term) {
    switch (term.kind) {
      case Term::Kind::Constant: return makeConstant(term.literal, term.range);
      case Term::Kind::Name:
      case Term::Kind::QuotedName: return field(term);
      case Term::Kind::Operator: return operation(term);
      case Term::Kind::Not: return makeOperation("not", {truth(*term.children[0])}, term);
      case Term::Kind::And:
      case Term::Kind::Or:
      case Term::Kind::Conditional: return branching(term, &Binder::value);
      case Term::Kind::Comparison: return comparison(term);
      case Term::Kind::Function:
      case Term::Kind::Method: return call(term);
      case Term::Kind::Attribute: return attribute(term);
      case Term::Kind::Format: return makeOperation("concatenate", values(term.children), term);
      case Term::Kind::Placeholder: return placeholder(term);
      default: return list(term);
    }
  }

  // Where only truth counts, branches may differ in type.
  NodePtr truth(const Term& term) {
    const bool branches =
        term.kind == Term::Kind::And || term.kind == Term::Kind::Or || term.kind == Term::Kind::Conditional;
    return branches ? branching(term, &Binder::truth) : makeTruth(value(term));
  }

  const Diagnostics& warnings() const { return warnings_; }

  std::vector<Mention> mentions() const {
    return mentions_ | std::views::values | std::ranges::to<std::vector>();
  }

  std::vector<std::size_t> fields() const {
    std::vector<std::size_t> positions;
    positions.reserve(fields_.size());
    for (const auto& [position, node] : fields_) positions.push_back(position);
    return positions;
  }

 private:
  std::vector<NodePtr> values(std::span<const TermPtr> terms) {
    std::vector<NodePtr> nodes;
    nodes.reserve(terms.size());
    for (const TermPtr& term : terms) nodes.push_back(value(*term));
    return nodes;
  }

  void mention(Mention::Kind kind, const Term& term) {
    mentions_[term.token.begin] = {kind, term.name, term.range, term.token};
  }

  [[noreturn]] void refuseName(const Term& term) const {
    if (term.kind == Term::Kind::Name) {
      if (isModuleName(term.name))
        refuseUnsupported(term.token, "a module as a value", "Name one of its functions after a dot.");
      refuseIfHabit(term.token, term.name);
      if (isLambda_ || findFunction(Function::Form::Plain, term.name) != nullptr)
        refuseUnsupported(term.token, "the name " + quote(term.name) + " as a value",
                          isLambda_ ? "Take a field from the lambda's row, as in row.qty."
                                    : "To call it, add its arguments in brackets.");
    }
    refuseUnknownField(term.token, term.name, input_);
  }

  std::optional<std::size_t> fieldNamed(const Term& term) const {
    return isLambda_ && term.kind == Term::Kind::Name ? std::nullopt : findField(input_, term.name);
  }

  // For a term after a dot, its name with its module: `datetime.date.fromisoformat`. A field may be called
  // `datetime` too, and is meant where its own part or method follows.
  std::optional<std::string> nameInModule(const Term& member) {
    const Term& owner = *member.children[0];
    if (const std::string* module = importedModule(owner)) return *module + '.' + member.name;
    if (owner.kind == Term::Kind::Attribute) {
      const auto outer = nameInModule(owner);
      return outer ? std::optional(*outer + '.' + member.name) : std::nullopt;
    }
    if (owner.kind != Term::Kind::Name || !isModuleName(owner.name)) return std::nullopt;
    if (const auto position = fieldNamed(owner)) {
      const std::string name = owner.name + '.' + member.name;
      const bool isInModule = findFunction(Function::Form::Plain, name) != nullptr || findConstant(name);
      if (!isInModule || name == "re.split" || findField(input_[*position].detail.parts, member.name))
        return std::nullopt;
    }
    mention(Mention::Kind::Module, owner);
    return owner.name + '.' + member.name;
  }

  NodePtr field(const Term& term) {
    const auto position = fieldNamed(term);
    if (!position) refuseName(term);
    if (isBeamObject(input_[*position]) && &term != result_)
      refuseUnsupported(term.token, "Beam's times and windows", "Pass the field on as it is.");
    mention(Mention::Kind::Field, term);
    NodePtr& node = fields_[*position];
    if (node) return share(node);
    node = std::make_shared<Node>(Node{
        .kind = Node::Kind::Field, .type = input_[*position].type, .range = term.range, .mayBeNull = true});
    node->field = *position;
    node->detail = input_[*position].detail;
    if (node->type == Type::TextList) node = makeConversion("from JSON", node);
    return node;
  }

  NodePtr list(const Term& term) {
    const auto isText = [](const TermPtr& item) {
      return item->kind == Term::Kind::Constant && std::holds_alternative<std::string>(item->literal);
    };
    if (term.kind != Term::Kind::List)
      refuseUnsupported(term.token, "tuples or sets as values", "Use it after 'in', or write a list.");
    const std::vector<NodePtr> items = values(term.children);
    return std::ranges::all_of(term.children, isText) ? makeList(items, term.range) : makeListOf(items, term);
  }

  [[gnu::noinline]] NodePtr placeholder(const Term& term) {
    return makeFormatted(value(*term.children[0]), term.name, std::get<std::string>(term.literal), term);
  }

  [[gnu::noinline]] NodePtr attribute(const Term& term) {
    if (const auto name = nameInModule(term)) {
      if (const auto constant = findConstant(*name)) return makeConstant(*constant, term.range);
      refuseUnsupported(term.token, quote(*name) + " as a value",
                        "To call a function, add its arguments in brackets.");
    }
    const Term& owner = *term.children[0];
    if (owner.kind == Term::Kind::Name && !fieldNamed(owner) &&
        findField(input_, owner.name + '.' + term.name))
      refuseUnknownField(term.range, owner.name + '.' + term.name, input_);
    NodePtr receiver = value(owner);
    if (receiver->detail.form == Detail::Form::Row || receiver->type == Type::Null)
      return makeMember(std::move(receiver), term);
    if (receiver->type == Type::Nested)
      refuseUnsupported(term.token, "parts of a list, or of a field that has no one shape",
                        "Pick an item of a list first, as in items[0].sku.");
    return makeCall(calledFunction(Function::Form::Attribute, term.name, term), {std::move(receiver)}, term);
  }

  NodePtr operation(const Term& term) {
    std::vector<NodePtr> operands = values(term.children);
    const std::optional<Int> right = integerLiteral(*term.children.back());
    if (term.name == "**" && right && *right < 0 && holdsInts(operands[0]->type))
      operands[1] = makeConstant(static_cast<double>(*right), operands[1]->range);
    if (term.name == "[]" && right >= 0 && operands[0]->function != nullptr &&
        operands[0]->function->name == "split") {
      std::vector<NodePtr> arguments = operands[0]->arguments;
      arguments.push_back(operands[1]);
      return makeOperation("piece", std::move(arguments), term);
    }
    const Function& function = *findFunction(Function::Form::Operator, term.name);
    if (term.name != "[]" || operands[0]->guise != Guise::Match)
      return makeCallOnLists(function, std::move(operands), term);
    NodePtr group = makeCall(*findFunction(Function::Form::Method, "group"), std::move(operands), term);
    group->function = &function;
    return group;
  }

  NodePtr branching(const Term& term, NodePtr (Binder::*bindResult)(const Term&)) {
    if (term.kind == Term::Kind::Conditional) {
      NodePtr ifTrue = (this->*bindResult)(*term.children[1]);
      NodePtr condition = truth(*term.children[0]);
      return makeChoice(std::move(condition), std::move(ifTrue), (this->*bindResult)(*term.children[2]),
                        term);
    }
    const NodePtr left = share((this->*bindResult)(*term.children[0]));
    const NodePtr right = (this->*bindResult)(*term.children[1]);
    if (term.kind == Term::Kind::And)
      return makeChoice(makeTruth(left), right,
                        isFalseOnlyIfNull(*left) ? makeConstant({}, left->range) : left, term);
    NodePtr either = makeChoice(makeTruth(left), left, right, term);
    either->mayBeNull = right->mayBeNull;
    return either;
  }

  NodePtr comparison(const Term& term) {
    NodePtr left = value(*term.children[0]);
    NodePtr all;
    for (const TermPtr& link : std::span(term.children).subspan(1)) {
      const bool isLast = link == term.children.back();
      const Term& operand = *link->children[0];
      const bool isMembership = link->name.ends_with("in") && isCollection(operand) && isLast;
      NodePtr right = isMembership ? nullptr : value(operand);
      if (isMembership && !operand.children.empty()) warnIfNeverAmong(*link, *left, values(operand.children));
      NodePtr test =
          isMembership ? makeMembership(left, values(operand.children), *link) : compare(*link, left, right);
      if (link->name == "!=" || link->name.contains("not")) test = makeOperation("not", {test}, *link);
      all = all ? makeChoice(all, test, makeConstant(false, term.range), term) : test;
      if (!isLast) left = share(right);
    }
    return all;
  }

  static bool areNeverEqual(const Node& a, const Node& b) {
    const auto isPlainText = [](const Node& node) { return node.typeSet() == only(Type::Text); };
    const auto isScalar = [](const Node& node) { return node.type != Type::Null && !isJson(node.type); };
    return isScalar(a) && isScalar(b) && (isPlainText(a) != isPlainText(b) || a.guise != b.guise);
  }

  // Python would say nothing, and one stray cell is enough to make a column text.
  void warnIfNeverEqual(const Term& link, const Node& left, const Node& right) {
    if (!areNeverEqual(left, right)) return;
    warnings_.push_back({.code = "never-equal",
                         .range = link.token,
                         .message = "This compares " + std::string(classWord(left)) + " with " +
                                    std::string(classWord(right)) + ", and those are never equal.",
                         .remedy = "Add or remove quotes, or convert with int(...) or str(...). A column is "
                                   "text if even one cell is no number.",
                         .severity = Severity::Warning});
  }

  // `9` comes after `10`, and a whole second in UTC after its fractions. A bound with no zone or fraction
  // comes just before its own time, so it is safe unless the result hangs on being equal to it.
  void warnIfMisordered(const Term& link, const Node& left, const Node& right) {
    const auto orderOf = [](const Node& node) { return orderOfTexts({"", node.type, node.detail}); };
    const auto isSafeBound = [&](const Node& node, std::string_view before, std::string_view notBefore) {
      if (node.kind != Node::Kind::Constant || node.type != Type::Text) return false;
      const std::string_view bound = node.constant->texts[0];
      return bound.find_first_of("Z.+ ") == std::string_view::npos &&
             (!bound.contains(':') || link.name == before || link.name == notBefore);
    };
    const TextOrder order = std::max(orderOf(left), orderOf(right));
    const bool areTimes = order == TextOrder::Times;
    if (order == TextOrder::Bytes ||
        (areTimes && (isSafeBound(left, ">", "<=") || isSafeBound(right, "<", ">="))))
      return;
    warnings_.push_back(
        {.code = "compared-as-text",
         .range = link.token,
         .message = areTimes ? "Timestamps are text here, so 13:05:00Z comes after 13:05:00.25Z."
                             : "These numbers are too long to hold and are text here, so 9 comes after 10.",
         .remedy =
             areTimes
                 ? "Use < or >= with a time like '2024-02-29T13:05:00', or add .rstrip('Z') to both sides."
                 : "Put float(...) around each side.",
         .severity = Severity::Warning});
  }

  void warnIfNeverAmong(const Term& link, const Node& value, std::span<const NodePtr> items) {
    if (std::ranges::all_of(items, [&](const NodePtr& item) { return areNeverEqual(value, *item); }))
      warnIfNeverEqual(link, value, *items[0]);
  }

  // The comparison less any negation.
  NodePtr compare(const Term& link, const NodePtr& left, const NodePtr& right) {
    const bool isIdentity = link.name.starts_with("is");
    if (isIdentity && !link.children[0]->isNone())
      refuseUnsupported(link.token, "'is' with anything but None", "Compare values with == or !=.");
    if (link.name.ends_with("in"))
      return makeCallOnLists(*findFunction(Function::Form::Operator, "in"), {left, right}, link);
    if (isIdentity && left->guise == Guise::Match) return makeOperation("not", {makeTruth(left)}, link);
    if (link.name == "==" || link.name == "!=") warnIfNeverEqual(link, *left, *right);
    if (link.name[0] == '<' || link.name[0] == '>') warnIfMisordered(link, *left, *right);
    return makeOperation(isIdentity || link.name == "!=" ? "==" : link.name, {left, right}, link);
  }

  NodePtr call(const Term& term) {
    if (term.kind == Term::Kind::Function) return builtIn(term);
    if (const auto name = nameInModule(term))
      return apply(calledFunction(Function::Form::Plain, *name, term), std::span(term.children).subspan(1),
                   nullptr, term);
    calledFunction(Function::Form::Method, term.name, term);
    return method(value(*term.children[0]), term);
  }

  [[gnu::noinline]] NodePtr builtIn(const Term& term) {
    const Function& function = calledFunction(Function::Form::Plain, term.name, term);
    mention(Mention::Kind::Function, term);
    const std::span<const TermPtr> given = term.children;
    if (given.empty() || !std::ranges::all_of(given, &std::string::empty, &Term::keyword))
      return apply(function, given, nullptr, term);
    const bool isWrittenOut = given.size() == 1 && isSequence(*given[0]) &&
                              given[0]->children.size() + term.height <= kDeepestNesting;
    if (!function.yieldsWhen.empty() && (given.size() > 1 || isWrittenOut))
      return best(function, isWrittenOut ? given[0]->children : given, term);
    if (term.name == "sum" && isWrittenOut) return total(given[0]->children, term);
    if (term.name == "bool" && given.size() == 1) return truth(*given[0]);
    if (term.name == "format" && given.size() == 2) {
      const std::vector<NodePtr> arguments = values(given);
      return makeFormatted(arguments[0], "", constantText(*arguments[1], "format"), term);
    }
    return apply(function, given, nullptr, term);
  }

  [[gnu::noinline]] NodePtr method(const NodePtr& receiver, const Term& term) {
    const Function& function = *findFunction(Function::Form::Method, term.name, receiver->typeSet());
    const auto given = std::span(term.children).subspan(1);
    if (term.name == "format") return makeFilledTemplate(*receiver, values(given), term);
    if (given.size() == 1 && given[0]->keyword.empty() && isSequence(*given[0])) {
      if (function.takesAlternatives && given[0]->kind == Term::Kind::Tuple)
        return anyAlternative(function, receiver, term);
      if (term.name == "join" && receiver->kind == Node::Kind::Constant && receiver->type == Type::Text)
        return joined(receiver, given[0]->children, term);
    }
    return apply(function, term.children, receiver, term);
  }

  // For a method, `receiver` is the value of the first argument.
  [[gnu::noinline]] NodePtr apply(const Function& function, std::span<const TermPtr> given,
                                  const NodePtr& receiver, const Term& term) {
    const std::vector<const Term*> ordered = orderArguments(function, given, term);
    std::vector<NodePtr> arguments;
    if (receiver) arguments.push_back(receiver);
    for (const Term* argument : std::span(ordered).subspan(arguments.size())) {
      const std::size_t remaining = ordered.size() - arguments.size();
      arguments.push_back(
          argument != nullptr
              ? value(*argument)
              : makeConstant(function.options[function.options.size() - remaining].fallback, term.token));
    }
    return makeCallOnLists(function, std::move(arguments), term);
  }

  NodePtr best(const Function& function, std::span<const TermPtr> items, const Term& term) {
    NodePtr winner;
    for (const NodePtr& next : values(items)) {
      winner = winner ? makeChoice(makeOperation(function.yieldsWhen, {share(winner), share(next)}, term),
                                   next, winner, term)
                      : next;
    }
    if (items.size() > 1) winner->mayBeNull = winner->type == Type::Null;
    return winner;
  }

  NodePtr total(std::span<const TermPtr> items, const Term& term) {
    NodePtr sum = makeConstant(Int{0}, term.token);
    for (const NodePtr& next : values(items)) sum = makeOperation("+", {sum, next}, term);
    return sum;
  }

  NodePtr joined(const NodePtr& separator, std::span<const TermPtr> items, const Term& term) {
    std::vector<NodePtr> pieces;
    for (const NodePtr& item : values(items)) pieces.insert(pieces.end(), {item, separator});
    pieces.pop_back();
    return makeOperation("concatenate", std::move(pieces), term);
  }

  NodePtr anyAlternative(const Function& function, const NodePtr& receiver, const Term& term) {
    share(receiver);
    std::vector<NodePtr> tests = values(term.children[1]->children);
    for (NodePtr& test : tests) test = makeCall(function, {receiver, test}, term);
    return makeAny(tests, term);
  }

  const Schema& input_;
  bool isLambda_;
  const Term* result_;                       // The whole expression, unless only its truth counts.
  std::map<std::size_t, Mention> mentions_;  ///< By where they are.
  std::map<std::size_t, NodePtr> fields_;
  Diagnostics warnings_;
};

}  // namespace

BoundTree bindTree(const Term& root, const Schema& input, bool isCondition, bool isLambda) {
  Binder binder(input, isLambda, isCondition ? nullptr : &root);
  const NodePtr value = isCondition ? binder.truth(root) : binder.value(root);
  BoundTree tree{value, makeTruth(value), binder.fields(), binder.warnings(), binder.mentions()};
  if (value->guise == Guise::Date || value->guise == Guise::Moment) {
    tree.value = makeConversion("to ISO", value);
    if (value->guise == Guise::Date) tree.value->detail.form = Detail::Form::Date;
    tree.givesDate = true;
    return tree;
  }
  if (value->guise != Guise::None)
    refuseUnsupported(root.range, "a " + std::string(classWord(*value)) + " as a field's value",
                      value->guise == Guise::Duration ? "Add .days or .total_seconds()."
                      : value->guise == Guise::Match  ? "Add .group(), or put bool() around it."
                                                      : "Pick an item, as in [0].");
  if (value->type != Type::TextList) return tree;
  if (root.kind == Term::Kind::Name || root.kind == Term::Kind::QuotedName) {
    tree.value = value->arguments[0];
  } else {
    tree.value = makeConversion("to JSON", value);
    tree.value->type = Type::TextList;
  }
  return tree;
}

BoundTree bindWholeField(const Field& field) {
  return bindTree({.kind = Term::Kind::QuotedName, .name = field.name}, {field}, false, false);
}

}  // namespace tenon::expr
