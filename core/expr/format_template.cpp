#include "core/expr/format_template.hpp"

#include <algorithm>

#include "core/expr/refusals.hpp"

namespace tenon::expr {
namespace {

// The first `!`, `:` or `}` outside quotes and brackets.
std::size_t endOfValue(std::string_view text, std::size_t at) {
  for (int depth = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (depth == 0 && (c == '}' || c == ':' || (c == '!' && !text.substr(at).starts_with("!=")))) break;
    if (c == '\'' || c == '"' || c == '`') at = std::min(text.find(c, at + 1), text.size() - 1);
    depth += c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0;
  }
  return at;
}

[[noreturn]] void refuseLoneBrace(SourceRange blame) {
  refuseSyntax(blame, "A brace in this text has no partner.",
               "Add it, or double the brace to keep it as text.");
}

// Returns the position after the closing brace.
std::size_t readPlaceholder(std::string_view text, std::size_t begin, TemplatePart& part, SourceRange blame) {
  const std::size_t end = endOfValue(text, begin);
  const std::size_t close = text.find('}', end);
  if (close == std::string_view::npos) refuseLoneBrace(blame);
  part.value = {begin, end};
  const std::string_view tail = text.substr(end, close - end);
  const std::size_t colon = std::min(tail.find(':'), tail.size());
  part.conversion = tail.substr(0, colon);
  part.spec = tail.substr(std::min(colon + 1, tail.size()));
  if (part.spec.find_first_of("{\\") != std::string::npos)
    refuseUnsupported(blame, "braces or backslashes in a format",
                      "Write the width and the precision as digits.");
  if (!part.conversion.empty() && part.conversion != "!s" && part.conversion != "!r")
    refuseUnsupported(blame, "conversions other than !s and !r", "Use one of those, or none.");
  return close + 1;
}

}  // namespace

std::vector<TemplatePart> splitTemplate(std::string_view text, SourceRange body, SourceRange blame) {
  text = text.substr(0, body.end);
  std::vector<TemplatePart> parts;
  for (std::size_t at = body.begin; at < text.size();) {
    const std::size_t brace = std::min(text.find_first_of("{}", at), text.size());
    TemplatePart& part = parts.emplace_back(SourceRange{at, brace});
    if (brace == text.size()) break;
    if (brace + 1 < text.size() && text[brace + 1] == text[brace]) {
      ++part.text.end;
      at = brace + 2;
    } else if (text[brace] == '{') {
      at = readPlaceholder(text, brace + 1, part, blame);
    } else {
      refuseLoneBrace(blame);
    }
  }
  return parts;
}

}  // namespace tenon::expr
