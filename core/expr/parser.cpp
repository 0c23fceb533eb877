#include "core/expr/parser.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "core/base/wording.hpp"
#include "core/expr/format_template.hpp"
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
    {",", "tuples as values", "Write a list, in square brackets."},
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
  explicit Parser(std::string_view text, std::size_t begin = 0)
      : text_(text), tokens_(tokenize(text, begin)) {}

  TermPtr lambdaBody() {
    expect("lambda");
    if (peek().kind != Token::Kind::Name) refuseToken("a name");
    rowName_ = take().text;
    expect(":");
    return whole();
  }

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
  bool seesText() const { return peek().kind == Token::Kind::Text || peek().kind == Token::Kind::Format; }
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
      refuseSyntax(tokens_[at_ > 0 ? at_ - 1 : 0].range, "The expression ends too early.",
                   "Add " + expected + ".");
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
      term = finish(accept(".") ? member(std::move(term)) : subscript(std::move(term)), begin);
    return term;
  }

  TermPtr member(TermPtr receiver) {
    if (peek().kind != Token::Kind::Name && peek().kind != Token::Kind::QuotedName) refuseToken("a name");
    const bool isCall = sees("(", 1);
    TermPtr term = start(isCall ? Term::Kind::Method : Term::Kind::Attribute, take(), std::move(receiver));
    if (isCall) arguments(*term);
    return term;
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
    if (seesText()) return joinedTexts();
    if (peek().kind == Token::Kind::Name && peek().text == rowName_) return fieldOfRow();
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
    TermPtr term = start(Term::Kind::Format, peek());
    const std::size_t begin = term->token.begin;
    std::string pending;
    while (seesText()) {
      const Token& token = take();
      pending += token.text;
      if (token.kind == Token::Kind::Format) addParts(*term, token, pending);
    }
    if (term->children.empty()) {
      term->kind = Term::Kind::Constant;
      term->literal = std::move(pending);
    } else {
      addText(*term, pending);
    }
    return finish(std::move(term), begin);
  }

  static void addText(Term& format, std::string& pending) {
    if (pending.empty()) return;
    format.children.push_back(std::make_unique<Term>(Term::Kind::Constant, format.token, format.token, "",
                                                     std::exchange(pending, {})));
  }

  [[gnu::noinline]] void addParts(Term& format, const Token& token, std::string& pending) const {
    const auto spelling = [&](SourceRange range) {
      return text_.substr(range.begin, range.end - range.begin);
    };
    if (isInFormat_ || spelling(token.body).find_first_of("\r\n") != std::string_view::npos ||
        spelling(token.body).contains("\\N{"))
      refuseUnsupported(token.range, "f-strings that nest, span lines or name a character",
                        "Join several with +.");
    for (const TemplatePart& part : splitTemplate(text_, token.body, token.range)) {
      pending += token.isRaw ? std::string(spelling(part.text)) : unescaped(text_, part.text);
      if (!part.value) continue;
      const std::string_view code = spelling(*part.value);
      if (code.find_first_of("\\#") != std::string_view::npos ||
          code.substr(0, code.find_last_not_of(' ') + 1).ends_with('='))
        refuseUnsupported(*part.value, "a backslash, '#' or a closing '=' between an f-string's braces",
                          "Use .format() instead.");
      Parser inner(text_.substr(0, part.value->end), part.value->begin);
      inner.rowName_ = rowName_;
      inner.depth_ = depth_;
      inner.isInFormat_ = true;
      auto placeholder = std::make_unique<Term>(Term::Kind::Placeholder, *part.value, *part.value,
                                                part.conversion, part.spec);
      placeholder->height = placeholder->children.emplace_back(inner.whole())->height + 1;
      addText(format, pending);
      format.children.push_back(std::move(placeholder));
    }
  }

  TermPtr fieldOfRow() {
    const SourceRange row = take().range;
    if (!accept(".") || !seesOperand() || sees("(", 1) || peek().text.starts_with('_'))
      refuseUnsupported(row, "the row as a whole", "Name a field, as in " + rowName_ + ".qty.");
    if (peek().kind != Token::Kind::Name && peek().kind != Token::Kind::QuotedName) refuseToken("a field");
    return finish(start(Term::Kind::QuotedName, take()), row.begin);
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
  std::string rowName_;  ///< The parameter of the lambda, if this is one.
  bool isInFormat_ = false;
};

}  // namespace

TermPtr parse(std::string_view text) { return Parser(text).whole(); }

// What does not parse may still be Python: a function, say, or imports before the lambda.
TermPtr parseLambda(std::string_view text) {
  try {
    const std::size_t end = text.find_last_not_of(" \r\n") + 1;
    if (!text.substr(0, end).contains('\n')) return Parser(text).lambdaBody();
  } catch (const Failure& failure) {
    if (failure.diagnostic.code == "unsupported-expression") throw;
  }
  refuseUnsupported({0, text.size()}, "callables other than a lambda of one row, on one line",
                    "Write it as an expression.");
}

}  // namespace tenon::expr
