#include "core/expr/plain_python.hpp"

#include <unicode/normalizer2.h>

#include "core/expr/expression.hpp"
#include "core/expr/lexer.hpp"
#include "core/expr/unicode.hpp"
#include "core/table/spelling.hpp"

namespace tenon {
namespace {

using expr::Token;

// Python reads every name in this form.
std::string inCompatibilityForm(std::string_view name) {
  UErrorCode status = U_ZERO_ERROR;
  std::string normal;
  icu::StringByteSink<std::string> sink(&normal);
  icu::Normalizer2::getNFKCInstance(status)->normalizeUTF8(0, name, sink, nullptr, status);
  return normal;
}

bool isSymbol(const Token& token, std::string_view symbol) {
  return token.kind == Token::Kind::Symbol && token.text == symbol;
}

bool isBareName(std::span<const Token> tokens, std::size_t at) {
  return tokens[at].kind == Token::Kind::Name && (at == 0 || !isSymbol(tokens[at - 1], "."));
}

bool namesField(std::span<const Token> tokens, std::size_t at) {
  return tokens[at].kind == Token::Kind::QuotedName ||
         (isBareName(tokens, at) && !isSymbol(tokens[at + 1], "(") && !isSymbol(tokens[at + 1], "="));
}

}  // namespace

bool isPythonName(std::string_view name) {
  return expr::isPlainName(name) && !name.starts_with('_') && inCompatibilityForm(name) == name;
}

std::string nearestPythonName(std::string_view name) {
  const std::string normal = inCompatibilityForm(name);
  std::string nearest;
  for (std::string_view rest = normal; !rest.empty(); rest.remove_prefix(expr::firstCharacter(rest).size())) {
    const std::string character(expr::firstCharacter(rest));
    if (character != "_" && isPythonName("a_" + character))
      nearest += character;
    else if (!nearest.empty() && !nearest.ends_with('_'))
      nearest += '_';
  }
  if (nearest.ends_with('_')) nearest.pop_back();
  for (const std::string& candidate : {nearest, nearest + '_', "field_" + nearest})
    if (!nearest.empty() && isPythonName(candidate)) return candidate;
  return "field";
}

std::string plainPython(std::string_view expression,
                        const std::function<std::string(const std::string&)>& rename) {
  const std::vector<Token> tokens = expr::tokenize(expression);
  std::string plain;
  for (std::size_t at = 0; tokens[at].kind != Token::Kind::End; ++at) {
    const auto [begin, end] = tokens[at].range;
    const std::string_view spelling = expression.substr(begin, end - begin);
    if (at > 0) {
      const std::string_view gap =
          expression.substr(tokens[at - 1].range.end, begin - tokens[at - 1].range.end);
      const bool touchesBacktick = gap.empty() && (tokens[at].kind == Token::Kind::QuotedName
                                                       ? expr::isPlainName("a" + tokens[at - 1].text)
                                                       : tokens[at - 1].kind == Token::Kind::QuotedName &&
                                                             expr::isPlainName("a" + tokens[at].text));
      plain += touchesBacktick || gap.find_first_not_of(' ') != std::string_view::npos ? " " : gap;
    }
    if (namesField(tokens, at))
      plain += fieldReference(rename ? rename(tokens[at].text) : tokens[at].text);
    else if (spelling.find_first_of("\r\n") != std::string_view::npos)
      appendJsonString(plain, tokens[at].text);
    else
      plain += spelling;
  }
  return plain;
}

std::vector<std::string> calledFunctions(std::string_view expression) {
  const std::vector<Token> tokens = expr::tokenize(expression);
  std::vector<std::string> called;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at)
    if (isBareName(tokens, at) && isSymbol(tokens[at + 1], "(")) called.push_back(tokens[at].text);
  return called;
}

}  // namespace tenon
