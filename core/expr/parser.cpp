#include "core/expr/parser.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "core/base/wording.hpp"
#include "core/expr/lexer.hpp"
#include "core/expr/numerals.hpp"
#include "core/expr/refusals.hpp"

namespace tenon::expr {
namespace {

/// How tightly an operator binds, loosest first.
enum class Level : std::uint8_t { Conditional, Or, And, Not, Comparison, Sum, Product, Sign, Power };

struct Infix {
  std::string_view symbol;
  Level level;
  Level right;  ///< The loosest operator that its right operand may have.
  Term::Kind kind = Term::Kind::Operator;
};

constexpr auto kInfixes = std::to_array<Infix>({
    {"or", Level::Or, Level::And, Term::Kind::Or},
    {"and", Level::And, Level::Not, Term::Kind::And},
    {"+", Level::Sum, Level::Product},
    {"-", Level::Sum, Level::Product},
    {"*", Level::Product, Level::Sign},
    {"/", Level::Product, Level::Sign},
    {"//", Level::Product, Level::Sign},
    {"%", Level::Product, Level::Sign},
    {"**", Level::Power, Level::Sign},
});

constexpr auto kComparisons =
    std::to_array<std::string_view>({"==", "!=", "<", "<=", ">", ">=", "in", "not", "is"});

struct Unsupported {
  std::string_view symbol;
  std::string_view what;
  std::string_view remedy;
};

constexpr auto kUnsupportedSymbols = std::to_array<Unsupported>({
    {"&", "the bitwise operator '&'", "To combine conditions, write 'and'."},
    {"|", "the bitwise operator '|'", "To combine conditions, write 'or'."},
    {"~", "the bitwise operator '~'", "To negate a condition, write 'not'."},
    {"^", "the bitwise operator '^'", "For a power, write '**'."},
    {"<<", "the shift operator '<<'", "Multiply by a power of 2."},
    {">>", "the shift operator '>>'", "Divide by a power of 2 with '//'."},
    {"@", "the matrix operator '@'", "To multiply, write '*'."},
    {":=", "assignment with ':='", "Compute the value as a field in an earlier step."},
    {"lambda", "'lambda'", "Write only the body, with fields by their bare names."},
    {"for", "comprehensions", "Pick the items by index, as in parts[0]."},
});

Literal numberLiteral(const Token& token, bool isNegative) {
  std::string numeral = asciiLowered(token.text);
  const int base = numeral.starts_with("0x")   ? 16
                   : numeral.starts_with("0o") ? 8
                   : numeral.starts_with("0b") ? 2
                                               : 10;
  if (base != 10) numeral.erase(0, numeral.size() > 2 && numeral[2] == '_' ? 3 : 2);
  if (numeral.ends_with('j')) refuseUnsupported(token.range, "complex numbers", "Remove the 'j'.");
  const bool isGrouped = dropUnderscores(numeral, base);
  const bool hasLeadingZero =
      base == 10 && numeral[0] == '0' && numeral.find_first_not_of('0') != std::string::npos;
  if (isNegative) numeral.insert(0, 1, '-');

  if (isGrouped && base == 10 && numeral.find_first_of(".e") != std::string::npos) {
    if (const auto real = readDouble(numeral)) return *real;
  } else if (isGrouped && !hasLeadingZero) {
    std::int64_t integer = 0;
    const char* last = numeral.data() + numeral.size();
    const auto [end, error] = std::from_chars(numeral.data(), last, integer, base);
    if (error == std::errc::result_out_of_range)
      refuseUnsupported(token.range, "integers beyond 64 bits", "Add '.0' if an approximate number will do.");
    if (error == std::errc{} && end == last) return integer;
  }
  refuseSyntax(token.range, quote(token.text) + " is not a number as Python writes them.",
               "Drop any leading zeros. Put text in quotes, and a field name like this in backticks.");
}

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text), tokens_(tokenize(text)) {}

  TermPtr whole() {
    if (peek().kind == Token::Kind::End)
      refuseSyntax(peek().range, "The expression is empty.", "Write a field name, a value or a formula.");
    TermPtr term = expression();
    if (peek().kind != Token::Kind::End) refuseToken("an operator");
    return term;
  }

 private:
  const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
  }
  const Token& take() { return tokens_[at_++]; }
  bool sees(std::string_view symbol, std::size_t ahead = 0) const {
    return peek(ahead).kind == Token::Kind::Symbol && peek(ahead).text == symbol;
  }
  bool seesComparison() const {
    return peek().kind == Token::Kind::Symbol && std::ranges::contains(kComparisons, peek().text);
  }
  bool seesOperand() const { return peek().kind != Token::Kind::Symbol && peek().kind != Token::Kind::End; }
  bool accept(std::string_view symbol) {
    if (!sees(symbol)) return false;
    ++at_;
    return true;
  }
  void expect(std::string_view symbol) {
    if (!accept(symbol)) refuseToken(quote(symbol));
  }

  [[noreturn]] void refuseToken(const std::string& expected) const {
    const Token& token = peek();
    if (token.kind == Token::Kind::End)
      refuseSyntax(tokens_[at_ - 1].range, "The expression ends too early.", "Add " + expected + ".");
    const std::string_view spelling = text_.substr(token.range.begin, token.range.end - token.range.begin);
    if (const auto* known = std::ranges::find(kUnsupportedSymbols, spelling, &Unsupported::symbol);
        known != kUnsupportedSymbols.end())
      refuseUnsupported(token.range, known->what, known->remedy);
    refuseIfHabit(token.range, spelling, token.kind == Token::Kind::Symbol ? text_ : "");
    refuseSyntax(
        token.range, "Found " + quote(spelling) + " where " + expected + " should be.",
        "Write " + expected +
            " here. A field name with spaces or signs, or one that is a Python keyword, goes in backticks.");
  }

  [[noreturn]] static void refuseDepth(SourceRange range) {
    throw Failure(
        {.code = "expression-too-deep",
         .range = range,
         .message = "The expression nests or chains more than " + countOf(kDeepestNesting, "operation") + ".",
         .remedy = "Compute a part of it as a field in an earlier step, or test many values with 'in'."});
  }

  static TermPtr start(Term::Kind kind, const Token& token, TermPtr firstChild = nullptr) {
    auto term = std::make_unique<Term>(kind, token.range, token.range, token.text);
    if (firstChild) term->children.push_back(std::move(firstChild));
    return term;
  }

  // Ends a term at the token just taken.
  TermPtr finish(TermPtr term, std::size_t begin) const {
    term->range = {begin, tokens_[at_ - 1].range.end};
    // Typing turns these two into a chain with a step for each child.
    const bool isChain = term->kind == Term::Kind::Comparison || term->kind == Term::Kind::Function;
    for (const TermPtr& child : term->children)
      term->height = std::max(term->height, child->height + (isChain ? term->children.size() - 1 : 1));
    if (term->height > kDeepestNesting) refuseDepth(term->token);
    return term;
  }

  TermPtr expression(Level loosest = Level::Conditional) {
    if (++depth_ > kDeepestNesting) refuseDepth(peek().range);
    const std::size_t begin = peek().range.begin;
    TermPtr left = prefixed(loosest);
    while (TermPtr longer = extend(left, loosest, begin)) left = finish(std::move(longer), begin);
    --depth_;
    return left;
  }

  // The operation that has `left` as its first operand, or null if none that binds tightly enough follows.
  TermPtr extend(TermPtr& left, Level loosest, std::size_t begin) {
    if (loosest == Level::Conditional && sees("if")) return conditional(std::move(left));
    if (loosest <= Level::Comparison && seesComparison()) return comparison(std::move(left), begin);
    const auto* infix = std::ranges::find_if(kInfixes, [&](const Infix& each) { return sees(each.symbol); });
    if (infix == kInfixes.end() || infix->level < loosest) return nullptr;
    TermPtr term = start(infix->kind, take(), std::move(left));
    term->children.push_back(expression(infix->right));
    return term;
  }

  TermPtr conditional(TermPtr result) {
    TermPtr term = start(Term::Kind::Conditional, take());
    term->children.push_back(expression(Level::Or));
    term->children.push_back(std::move(result));
    expect("else");
    term->children.push_back(expression());
    return term;
  }

  TermPtr comparison(TermPtr first, std::size_t begin) {
    TermPtr term = start(Term::Kind::Comparison, peek(), std::move(first));
    while (seesComparison()) {
      TermPtr link = start(Term::Kind::Link, take());
      if (link->name == "not") {
        expect("in");
        link->name += " in";
      } else if (link->name == "is" && accept("not")) {
        link->name += " not";
      }
      const std::size_t rightBegin = peek().range.begin;
      link->children.push_back(expression(Level::Sum));
      term->children.push_back(finish(std::move(link), std::exchange(begin, rightBegin)));
    }
    return term;
  }

  TermPtr prefixed(Level loosest) {
    const std::size_t begin = peek().range.begin;
    const bool isNot = loosest <= Level::Not && sees("not");
    if (!isNot && !sees("-") && !sees("+")) return postfixed();
    if (sees("-") && peek(1).kind == Token::Kind::Number && !sees("**", 2) && !sees(".", 2) &&
        !sees("[", 2)) {
      ++at_;
      return finish(number(true), begin);
    }
    TermPtr term = start(isNot ? Term::Kind::Not : Term::Kind::Operator, take());
    term->children.push_back(expression(isNot ? Level::Not : Level::Sign));
    return finish(std::move(term), begin);
  }

  TermPtr postfixed() {
    const std::size_t begin = peek().range.begin;
    TermPtr term = atom();
    while (sees(".") || sees("["))
      term = finish(accept(".") ? method(std::move(term)) : subscript(std::move(term)), begin);
    return term;
  }

  TermPtr method(TermPtr receiver) {
    if (peek().kind != Token::Kind::Name) refuseToken("the name of a method");
    TermPtr term = start(Term::Kind::Method, take(), std::move(receiver));
    if (!sees("(")) refuseAttribute(*term);
    arguments(*term);
    return term;
  }

  [[noreturn]] static void refuseAttribute(const Term& term) {
    refuseUnsupported(term.token, "attributes such as " + quote("." + term.name),
                      "To call a method, add (). A field name with a dot goes in backticks.");
  }

  void arguments(Term& call) {
    expect("(");
    while (!sees(")")) {
      const Token* keyword = peek().kind == Token::Kind::Name && sees("=", 1) ? &peek() : nullptr;
      if (keyword != nullptr) at_ += 2;
      call.children.push_back(item());
      if (keyword != nullptr) call.children.back()->keyword = keyword->text;
      if (!accept(",")) break;
    }
    expect(")");
  }

  TermPtr item() {
    if (sees("*") || sees("**"))
      refuseUnsupported(peek().range, "unpacking with '*'", "Write each item out.");
    return expression();
  }

  TermPtr subscript(TermPtr value) {
    TermPtr term = start(Term::Kind::Operator, take(), std::move(value));
    if (sees("]")) refuseToken("an index");
    term->children.push_back(bound());
    term->name = sees(":") ? "[:]" : "[]";
    while (term->name == "[:]" && term->children.size() < 4)
      term->children.push_back(accept(":") ? bound() : start(Term::Kind::Constant, peek()));
    expect("]");
    return term;
  }

  TermPtr bound() { return sees(":") || sees("]") ? start(Term::Kind::Constant, peek()) : expression(); }

  TermPtr atom() {
    if (peek().kind == Token::Kind::Number) return number(false);
    if (peek().kind == Token::Kind::Text) return joinedTexts();
    if (peek().kind == Token::Kind::Name) return nameOrCall();
    if (peek().kind == Token::Kind::QuotedName) return start(Term::Kind::QuotedName, take());
    if (sees("(")) return collection(Term::Kind::Tuple, ")");
    if (sees("[")) return collection(Term::Kind::List, "]");
    if (sees("{")) return collection(Term::Kind::Set, "}");
    if (!sees("None") && !sees("True") && !sees("False")) refuseToken("a value");
    TermPtr term = start(Term::Kind::Constant, take());
    if (term->name != "None") term->literal = term->name == "True";
    return term;
  }

  TermPtr number(bool isNegative) {
    TermPtr term = start(Term::Kind::Constant, peek());
    term->literal = numberLiteral(take(), isNegative);
    return term;
  }

  TermPtr joinedTexts() {
    TermPtr term = start(Term::Kind::Constant, peek());
    std::string& value = term->literal.emplace<std::string>();
    while (peek().kind == Token::Kind::Text) value += take().text;
    const std::size_t begin = term->token.begin;
    return finish(std::move(term), begin);
  }

  TermPtr nameOrCall() {
    const Token& name = take();
    if (seesOperand()) refuseIfHabit(name.range, name.text);
    if (!sees("(")) return start(Term::Kind::Name, name);
    TermPtr call = start(Term::Kind::Function, name);
    arguments(*call);
    return finish(std::move(call), name.range.begin);
  }

  TermPtr collection(Term::Kind kind, std::string_view closer) {
    const Token& opener = take();
    TermPtr term = start(kind, opener);
    bool hasComma = false;
    while (!sees(closer)) {
      term->children.push_back(item());
      if (!accept(",")) break;
      hasComma = true;
    }
    if (kind == Term::Kind::Set && (sees(":") || term->children.empty()))
      refuseUnsupported(opener.range, "dictionaries",
                        "Write 'a if x == 1 else b', or join with a table of the values.");
    expect(closer);
    if (kind == Term::Kind::Tuple && term->children.size() == 1 && !hasComma)
      return std::move(term->children[0]);
    return finish(std::move(term), opener.range.begin);
  }

  std::string_view text_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

TermPtr parse(std::string_view text) { return Parser(text).whole(); }

TermPtr parseLambda(std::string_view text) {
  refuseUnsupported({0, text.size()}, "callables", "Write it as an expression.");
}

}  // namespace tenon::expr
