#include "core/expr/lexer.hpp"

#include <simdjson.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "core/base/wording.hpp"
#include "core/expr/refusals.hpp"
#include "core/expr/unicode.hpp"

namespace tenon::expr {
namespace {

constexpr auto kKeywords = std::to_array<std::string_view>(
    {"False", "None",     "True",  "and",    "as",   "assert", "async",  "await",    "break",
     "class", "continue", "def",   "del",    "elif", "else",   "except", "finally",  "for",
     "from",  "global",   "if",    "import", "in",   "is",     "lambda", "nonlocal", "not",
     "or",    "pass",     "raise", "return", "try",  "while",  "with",   "yield"});

constexpr auto kLongSymbols = std::to_array<std::string_view>(
    {"===", "!==", "**", "//", "==", "!=", "<=", ">=", "<>", "<<", ">>", "&&", "||", ":="});

bool startsName(std::string_view character) {
  return character == "_" || u_hasBinaryProperty(codePoint(character), UCHAR_XID_START) != 0;
}

bool continuesName(std::string_view character) {
  return u_hasBinaryProperty(codePoint(character), UCHAR_XID_CONTINUE) != 0;
}

class Lexer {
 public:
  Lexer(std::string_view text, std::size_t begin) : text_(text), at_(begin) {}

  std::string unescapedRest() {
    std::string value;
    while (!rest().empty()) appendNext(value, false);
    return value;
  }

  Token next() {
    skipBlanks();
    begin_ = at_;
    if (rest().empty()) return token(Token::Kind::End, "");
    const std::string_view first = firstCharacter(rest());
    if (startsNumber()) return number();
    if (startsText()) return quotedText(false);
    if (skip("`")) return quotedName();
    if (startsName(first)) return word();
    for (const std::string_view symbol : kLongSymbols)
      if (skip(symbol)) return token(Token::Kind::Symbol, symbol);
    at_ += first.size();
    return token(Token::Kind::Symbol, first);
  }

 private:
  std::string_view rest() const { return text_.substr(at_); }
  std::string_view taken() const { return text_.substr(begin_, at_ - begin_); }
  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  bool startsNumber() const { return isAsciiDigit(peek(peek() == '.' ? 1 : 0)); }
  bool startsText() const { return peek() == '\'' || peek() == '"'; }
  Token token(Token::Kind kind, std::string_view text) const {
    return {kind, {begin_, at_}, std::string(text)};
  }

  bool skip(std::string_view expected) {
    if (!rest().starts_with(expected)) return false;
    at_ += expected.size();
    return true;
  }

  void skipNameCharacters() { at_ = text_.size() - dropWhile(rest(), continuesName).size(); }

  void skipBlanks() {
    do {
      at_ = std::min(text_.find_first_not_of(" \t\f\r\n", at_), text_.size());
      if (peek() == '#') at_ = std::min(text_.find('\n', at_), text_.size());
    } while (skip("\n") || skip("\\\n"));
  }

  Token word() {
    skipNameCharacters();
    if (startsText()) {
      const std::string prefix = asciiLowered(taken());
      if (prefix == "r" || prefix == "u") return quotedText(prefix == "r");
      if (prefix == "f" || prefix == "fr" || prefix == "rf") return formatText(prefix != "f");
      if (prefix == "b" || prefix == "br" || prefix == "rb")
        refuseUnsupported({begin_, at_ + 1}, "bytes", "Remove the 'b'.");
    }
    return token(std::ranges::contains(kKeywords, taken()) ? Token::Kind::Symbol : Token::Kind::Name,
                 taken());
  }

  // Takes all that could belong to the number; the parser judges it.
  Token number() {
    const bool isHex = peek() == '0' && asciiLower(peek(1)) == 'x';
    skipNameCharacters();
    if (skip(".")) skipNameCharacters();
    if (!isHex && asciiLower(text_[at_ - 1]) == 'e' && (skip("+") || skip("-"))) skipNameCharacters();
    return token(Token::Kind::Number, taken());
  }

  Token quotedName() {
    std::string name;
    while (!rest().empty()) {
      if (skip("``"))
        name += '`';
      else if (skip("`"))
        return token(Token::Kind::QuotedName, name);
      else
        name += text_[at_++];
    }
    refuseSyntax({begin_, at_}, "This field name has no closing backtick.", "Add ` after the name.");
  }

  Token quotedText(bool isRaw) {
    const std::string mark(peek(1) == peek() && peek(2) == peek() ? 3 : 1, peek());
    at_ += mark.size();
    std::string value;
    while (!skip(mark)) {
      if (rest().empty() || (peek() == '\n' && mark.size() == 1))
        refuseSyntax({begin_, at_}, "This text has no closing quote.", "Add " + mark + " where it ends.");
      appendNext(value, isRaw);
    }
    return token(Token::Kind::Text, value);
  }

  Token formatText(bool isRaw) {
    const std::size_t opening = at_;
    const std::size_t size = quotedText(true).text.size();
    Token format = token(Token::Kind::Format, "");
    format.body.begin = opening + (at_ - opening - size) / 2;
    format.body.end = format.body.begin + size;
    format.isRaw = isRaw;
    return format;
  }

  void appendNext(std::string& value, bool isRaw) {
    if (peek() != '\\' || rest().size() == 1)
      value += text_[at_++];
    else if (isRaw)
      value += text_.substr(std::exchange(at_, at_ + 2), 2);
    else
      appendEscape(value);
  }

  void appendEscape(std::string& value) {
    constexpr std::string_view kLetters = "\\'\"abfnrtv";
    constexpr std::string_view kMeanings = "\\'\"\a\b\f\n\r\t\v";
    const std::size_t begin = at_++;
    if (skip("\n")) return;
    if (const std::size_t known = kLetters.find(peek()); known != std::string_view::npos) {
      value += kMeanings[known];
      ++at_;
      return;
    }
    const UChar32 point = escapedCodePoint();
    if (point < 0 || point > UCHAR_MAX_VALUE || U_IS_SURROGATE(point))
      refuseSyntax({begin, at_}, quote(text_.substr(begin, at_ - begin)) + " stands for no character.",
                   R"(For a backslash, write \\ or put r before the opening quote.)");
    appendCharacter(value, point);
  }

  // Negative for a malformed escape. Before any other letter, a backslash stands for itself.
  UChar32 escapedCodePoint() {
    if (peek() >= '0' && peek() <= '7') return digits(8, 1, 3);
    if (skip("x")) return digits(16, 2, 2);
    if (skip("u")) return digits(16, 4, 4);
    if (skip("U")) return digits(16, 8, 8);
    return skip("N") ? namedCodePoint() : '\\';
  }

  UChar32 digits(int base, std::size_t fewest, std::size_t most) {
    const std::string_view window = rest().substr(0, most);
    std::uint32_t value = 0;
    const auto count = static_cast<std::size_t>(
        std::from_chars(window.begin(), window.end(), value, base).ptr - window.begin());
    at_ += count;
    return count < fewest ? -1 : static_cast<UChar32>(value);
  }

  UChar32 namedCodePoint() {
    const std::size_t close = rest().find('}');
    if (peek() != '{' || close == std::string_view::npos) return -1;
    const std::string name(rest().substr(1, close - 1));
    at_ += close + 1;
    UErrorCode status = U_ZERO_ERROR;
    const UChar32 point = u_charFromName(U_UNICODE_CHAR_NAME, name.c_str(), &status);
    return U_SUCCESS(status) != 0 ? point : -1;
  }

  std::string_view text_;
  std::size_t begin_ = 0;
  std::size_t at_ = 0;
};

}  // namespace

std::vector<Token> tokenize(std::string_view text, std::size_t begin) {
  if (!simdjson::validate_utf8(text.substr(begin)))
    refuseSyntax({0, text.size()}, "The expression is not valid UTF-8.", "Save the pipeline as UTF-8.");
  Lexer lexer(text, begin);
  std::vector<Token> tokens{lexer.next()};
  while (tokens.back().kind != Token::Kind::End) tokens.push_back(lexer.next());
  return tokens;
}

std::string unescaped(std::string_view text, SourceRange range) {
  return Lexer(text.substr(0, range.end), range.begin).unescapedRest();
}

bool isPlainName(std::string_view name) {
  return !name.empty() && simdjson::validate_utf8(name) && startsName(firstCharacter(name)) &&
         dropWhile(name, continuesName).empty() && !std::ranges::contains(kKeywords, name);
}

}  // namespace tenon::expr
