#include "core/expr/plain_python.hpp"

#include <unicode/normalizer2.h>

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

// An f-string's own quotes cannot stand inside it.
std::string importOf(const Mention& module, std::string_view text, std::span<const Token> tokens) {
  const auto around = std::ranges::upper_bound(tokens, module.range.begin, {},
                                               [](const Token& token) { return token.range.end; });
  const char mark = around->kind == Token::Kind::Format && text[around->range.end - 1] == '\'' ? '"' : '\'';
  return std::string("__import__(") + mark + module.name + mark + ')';
}

// Backticks may touch a keyword, where a bare name needs a space.
TextEdit nameEdit(std::string_view text, SourceRange range, std::string name) {
  const auto isWord = [](char c) { return expr::isPlainName(std::string{'a', c}); };
  if (range.begin > 0 && isWord(text[range.begin - 1])) name.insert(0, 1, ' ');
  if (range.end < text.size() && isWord(text[range.end])) name += ' ';
  return {range, std::move(name)};
}

std::string withNamesForPython(const Expression& expression, const FieldRenamer& rename, bool keepsLambda) {
  const std::string& text = expression.text();
  const std::vector<Token> tokens = expr::tokenize(text);
  std::vector<TextEdit> edits;
  if (expression.isLambda() && !keepsLambda) edits.push_back({{0, tokens[2].range.end}, ""});
  for (const Mention& mention : expression.mentions()) {
    if (mention.kind == Mention::Kind::Module)
      edits.push_back({mention.range, importOf(mention, text, tokens)});
    if (mention.kind == Mention::Kind::Field)
      edits.push_back(nameEdit(text, keepsLambda ? mention.nameRange : mention.range,
                               fieldReference(rename ? rename(mention.name) : mention.name)));
  }
  return applyEdits(text, edits);
}

std::string onOneLine(std::string_view text) {
  const std::vector<Token> tokens = expr::tokenize(text);
  std::string plain;
  for (std::size_t at = 0; tokens[at].kind != Token::Kind::End; ++at) {
    const auto [begin, end] = tokens[at].range;
    const std::string_view spelling = text.substr(begin, end - begin);
    if (at > 0) {
      const std::string_view gap = text.substr(tokens[at - 1].range.end, begin - tokens[at - 1].range.end);
      plain += gap.find_first_not_of(' ') != std::string_view::npos ? " " : gap;
    }
    if (tokens[at].kind == Token::Kind::Text && spelling.find_first_of("\r\n") != std::string_view::npos)
      appendJsonString(plain, tokens[at].text);
    else
      plain += spelling;
  }
  return plain;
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

std::string plainPython(const Expression& expression, const FieldRenamer& rename) {
  return onOneLine(withNamesForPython(expression, rename, true));
}

std::string plainExpression(const Expression& expression) {
  return onOneLine(withNamesForPython(expression, nullptr, false));
}

}  // namespace tenon
