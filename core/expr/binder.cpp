#include "core/expr/binder.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <string>
#include <utility>

#include "core/base/wording.hpp"
#include "core/expr/functions.hpp"
#include "core/expr/refusals.hpp"
#include "core/expr/typing.hpp"
#include "core/expr/unicode.hpp"

namespace tenon::expr {
namespace {

bool isCollection(const Term& term) {
  return term.kind == Term::Kind::List || term.kind == Term::Kind::Tuple || term.kind == Term::Kind::Set;
}

bool isNone(const Term& term) { return term.kind == Term::Kind::Constant && term.literal.index() == 0; }

std::optional<Int> integerLiteral(const Term& term) {
  const auto* integer = std::get_if<Int>(&term.literal);
  return integer != nullptr ? std::optional(*integer) : std::nullopt;
}

// `__import__('unicodedata').normalize('NFKC', text)`: Beam gives an expression no other way to a module.
bool isNormalize(const Term& call) {
  if (call.kind != Term::Kind::Method || call.name != "normalize" || call.children.size() != 3) return false;
  const Term& module = *call.children[0];
  return module.kind == Term::Kind::Function && module.name == "__import__" && module.children.size() == 1 &&
         module.children[0]->literal == Literal("unicodedata");
}

const Function& calledFunction(const Term& call) {
  const bool isMethod = call.kind == Term::Kind::Method;
  const Function::Form form = isMethod ? Function::Form::Method : Function::Form::Plain;
  if (const Function* function = findFunction(form, call.name)) return *function;
  if (!isMethod) refuseIfHabit(call.token, call.name);

  std::vector<std::string> names;
  std::string remedy;
  for (const Function& function : allFunctions()) {
    if (function.form == form) names.emplace_back(function.name);
    if (!function.usage.empty() && function.name == asciiLowered(call.name))
      remedy = "Write it as " + std::string(function.usage) + ".";
  }
  refuseUnsupported(call.token, (isMethod ? "the method " : "the function ") + quote(call.name),
                    remedy.empty() ? suggestName(call.name, names) : remedy);
}

[[noreturn]] void refuseCall(const Function& function, const Term& call, const std::string& what) {
  refuseUnsupported(call.token, std::string(function.name) + "() with " + what,
                    "Call it as " + std::string(function.usage) + ".");
}

// The call's arguments in the order of the parameters, with null for an option that was left out.
std::vector<const Term*> orderArguments(const Function& function, const Term& call) {
  std::vector<const Term*> ordered(function.overloads[0].parameters.size());
  const std::size_t required = ordered.size() - function.options.size();
  const std::size_t given = call.children.size() - (call.kind == Term::Kind::Method ? 1 : 0);
  for (std::size_t i = 0; i < call.children.size(); ++i) {
    const Term& argument = *call.children[i];
    std::size_t position = i;
    if (!argument.keyword.empty()) {
      const auto option = std::ranges::find(function.options, argument.keyword, &Option::keyword);
      if (option == function.options.end()) refuseCall(function, call, quote(argument.keyword + "="));
      position = required + static_cast<std::size_t>(option - function.options.begin());
    }
    if (position >= ordered.size()) refuseCall(function, call, countOf(given, "argument"));
    if (ordered[position] != nullptr) refuseCall(function, call, "one argument given twice");
    ordered[position] = &argument;
  }
  if (std::ranges::contains(std::span(ordered).first(required), nullptr))
    refuseCall(function, call, "an argument missing");
  return ordered;
}

class Binder {
 public:
  explicit Binder(const Schema& input) : input_(input) {}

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

  [[noreturn]] void refuseName(const Term& term) const {
    if (term.kind == Term::Kind::Name) {
      if (term.name == "math" || term.name == "re" || term.name == "datetime")
        refuseUnsupported(term.token, "the module " + quote(term.name),
                          "Use operators and text methods instead.");
      refuseIfHabit(term.token, term.name);
    }
    refuseUnknownField(term.token, term.name, input_);
  }

  NodePtr field(const Term& term) {
    const auto position = findField(input_, term.name);
    if (!position) refuseName(term);
    NodePtr& node = fields_[*position];
    if (node) return share(node);
    node = std::make_shared<Node>(Node::Kind::Field, input_[*position].type, term.range, true);
    node->field = *position;
    node->detail = input_[*position].detail;
    if (node->type == Type::TextList) node = makeConversion("from JSON", node);
    return node;
  }

  NodePtr list(const Term& term) {
    const auto isText = [](const TermPtr& item) {
      return std::holds_alternative<std::string>(item->literal);
    };
    if (term.kind != Term::Kind::List)
      refuseUnsupported(term.token, "tuples or sets as values",
                        "Use it after 'in', or write a list of texts.");
    if (!std::ranges::all_of(term.children, isText))
      refuseUnsupported(term.token, "lists of anything but quoted texts as values",
                        "Use the list after 'in'.");
    return makeList(values(term.children), term.range);
  }

  NodePtr operation(const Term& term) {
    std::vector<NodePtr> operands = values(term.children);
    const std::optional<Int> right = integerLiteral(*term.children.back());
    if (term.name == "**" && right && *right < 0 && holdsInts(operands[0]->type))
      operands[1] = makeConstant(static_cast<double>(*right), operands[1]->range);
    if (term.name == "[]" && right >= 0 && term.children[0]->kind == Term::Kind::Method &&
        term.children[0]->name == "split") {
      std::vector<NodePtr> arguments = operands[0]->arguments;
      arguments.push_back(operands[1]);
      return makeOperation("piece", std::move(arguments), term);
    }
    return makeOperation(term.name, std::move(operands), term);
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
    if (term.kind == Term::Kind::And) return makeChoice(makeTruth(left), right, left, term);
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
    return (a.type == Type::Text && (isNumber(b.type) || b.type == Type::Bool)) ||
           (b.type == Type::Text && (isNumber(a.type) || a.type == Type::Bool));
  }

  // Python would say nothing, and one stray cell is enough to make a column text.
  void warnIfNeverEqual(const Term& link, const Node& left, const Node& right) {
    if (!areNeverEqual(left, right)) return;
    warnings_.push_back({.code = "never-equal",
                         .range = link.token,
                         .message = "This compares " + std::string(typeName(left.type)) + " with " +
                                    std::string(typeName(right.type)) + ", and those are never equal.",
                         .remedy = "Add or remove quotes, or convert with int(...) or str(...). A column is "
                                   "text if even one cell is no number.",
                         .severity = Severity::Warning});
  }

  void warnIfNeverAmong(const Term& link, const Node& value, std::span<const NodePtr> items) {
    if (std::ranges::all_of(items, [&](const NodePtr& item) { return areNeverEqual(value, *item); }))
      warnIfNeverEqual(link, value, *items[0]);
  }

  // The comparison less any negation.
  NodePtr compare(const Term& link, const NodePtr& left, const NodePtr& right) {
    const bool isIdentity = link.name.starts_with("is");
    if (isIdentity && !isNone(*link.children[0]))
      refuseUnsupported(link.token, "'is' with anything but None", "Compare values with == or !=.");
    if (link.name.ends_with("in")) return makeOperation("in", {left, right}, link);
    if (link.name == "==" || link.name == "!=") warnIfNeverEqual(link, *left, *right);
    return makeOperation(isIdentity || link.name == "!=" ? "==" : link.name, {left, right}, link);
  }

  NodePtr call(const Term& term) {
    if (isNormalize(term))
      return makeOperation("normalize", values(std::span(term.children).subspan(1)), term);
    const Function& function = calledFunction(term);
    const bool isPositional = std::ranges::all_of(term.children, &std::string::empty, &Term::keyword);
    if (!function.yieldsWhen.empty() && isPositional && term.children.size() > 1) return best(function, term);

    const std::vector<const Term*> ordered = orderArguments(function, term);
    if (function.name == "bool") return truth(*ordered[0]);
    if (function.takesAlternatives && ordered[1]->kind == Term::Kind::Tuple && !ordered[1]->children.empty())
      return anyAlternative(function, term);
    std::vector<NodePtr> arguments;
    for (const Term* argument : ordered) {
      const std::size_t remaining = ordered.size() - arguments.size();
      arguments.push_back(
          argument != nullptr
              ? value(*argument)
              : makeConstant(function.options[function.options.size() - remaining].fallback, term.token));
    }
    return makeCall(function, std::move(arguments), term);
  }

  NodePtr best(const Function& function, const Term& term) {
    NodePtr winner;
    for (const NodePtr& next : values(term.children)) {
      winner = winner ? makeChoice(makeOperation(function.yieldsWhen, {share(winner), share(next)}, term),
                                   next, winner, term)
                      : next;
    }
    winner->mayBeNull = winner->type == Type::Null;
    return winner;
  }

  NodePtr anyAlternative(const Function& function, const Term& term) {
    const NodePtr receiver = share(value(*term.children[0]));
    std::vector<NodePtr> tests = values(term.children[1]->children);
    for (NodePtr& test : tests) test = makeCall(function, {receiver, test}, term);
    return makeAny(tests, term);
  }

  const Schema& input_;
  std::map<std::size_t, NodePtr> fields_;
  Diagnostics warnings_;
};

}  // namespace

BoundTree bindTree(const Term& root, const Schema& input, bool isCondition) {
  Binder binder(input);
  const NodePtr value = isCondition ? binder.truth(root) : binder.value(root);
  BoundTree tree{value, makeTruth(value), binder.fields(), binder.warnings()};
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
  return bindTree({.kind = Term::Kind::QuotedName, .name = field.name}, {field}, false);
}

}  // namespace tenon::expr
