// A half-typed expression does not parse, so only the words just before the cursor are read.
#include <algorithm>
#include <optional>

#include "core/base/character_classes.hpp"
#include "core/engine/candidates.hpp"
#include "core/engine/completion.hpp"
#include "core/expr/expression.hpp"

namespace tenon {
namespace {

std::size_t wordStart(std::string_view text, std::size_t end) {
  while (end > 0 && isWordByte(text[end - 1])) --end;
  return end;
}

/// Where the quote or backtick stands that is still open at the end of an expression.
std::optional<std::size_t> unclosedQuote(std::string_view text) {
  std::optional<std::size_t> open;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!open && std::string_view("'\"`").contains(text[at]))
      open = at;
    else if (open && text[at] == text[*open])
      open.reset();
    else if (open && text[at] == '\\' && text[*open] != '`')
      ++at;
  }
  return open;
}

Candidates fieldCandidates(const Schema& fields) {
  Candidates all = columnCandidates(fields);
  for (Candidate& column : all) column.text = fieldReference(column.label);
  return all;
}

/// What may follow `prefix`, which is empty or a module and its dot. A module or a class in it is offered
/// once.
Candidates functionCandidates(const std::string& prefix, bool areMethods) {
  Candidates all;
  for (const FunctionHelp& function : expressionFunctions()) {
    if (function.isMethod != areMethods || !function.name.starts_with(prefix)) continue;
    const std::string_view rest = function.name.substr(prefix.size());
    const std::string name(rest.substr(0, rest.find('.')));
    if (std::ranges::contains(all, name, &Candidate::label)) continue;
    if (name != rest)
      all.push_back({name, name + '.', "module"});
    else
      all.push_back({name, function.usage.ends_with(')') ? name + '(' : name,
                     std::string(function.usage).append(": ").append(function.summary)});
  }
  return all;
}

/// The names before the dot at `dot`, less any indexes: `order` and `items` for `order.items[0].`.
std::vector<std::string> ownerBefore(std::string_view text, std::size_t dot) {
  std::vector<std::string> names;
  for (std::size_t end = dot;; --end) {
    while (end > 0 && text[end - 1] == ']' && text.rfind('[', end - 1) != std::string_view::npos)
      end = text.rfind('[', end - 1);
    const std::size_t start = wordStart(text, end);
    names.emplace(names.begin(), text.substr(start, end - start));
    end = start;
    if (end == 0 || text[end - 1] != '.') return names;
  }
}

Candidates candidatesAfter(std::span<const std::string> owner, const Schema& input) {
  const Schema* parts = &input;
  std::string prefix;
  for (const std::string& name : owner) {
    prefix += name + '.';
    const auto position = parts != nullptr ? findField(*parts, name) : std::nullopt;
    const Detail* detail = position ? &(*parts)[*position].detail : nullptr;
    while (detail != nullptr && detail->form == Detail::Form::List) detail = &detail->parts[0].detail;
    parts = detail != nullptr && detail->form == Detail::Form::Row ? &detail->parts : nullptr;
  }
  if (parts != nullptr) return fieldCandidates(*parts);
  Candidates members = functionCandidates(prefix, false);
  if (members.empty() || findField(input, owner[0])) members.append_range(functionCandidates("", true));
  return members;
}

}  // namespace

Completion completeExpression(std::string_view text, std::size_t byteOffset, const Schema& input) {
  const std::string_view before = text.substr(0, byteOffset);
  const auto quote = unclosedQuote(before);
  const std::size_t start = quote.value_or(wordStart(before, before.size()));
  Completion completion{.range = {start, before.size()}};
  if (quote && before[*quote] != '`') return completion;
  const bool afterDot = !quote && start > 0 && before[start - 1] == '.';
  const std::string_view owner = afterDot ? before.substr(wordStart(before, start - 1)) : "";
  if (!owner.empty() && isAsciiDigit(owner.front())) return completion;

  Candidates all = afterDot ? candidatesAfter(ownerBefore(before, start - 1), input) : fieldCandidates(input);
  if (!quote && !afterDot) all.append_range(functionCandidates("", false));
  // Or Enter after `is None` would write a column that merely starts that way.
  if (!quote && !afterDot && start < before.size())
    for (const char* keyword : {"None", "True", "False", "and", "or", "not", "in", "is", "if", "else"})
      all.push_back({keyword, keyword, {}});
  completion.candidates = suitedTo(before.substr(quote ? start + 1 : start), all);
  return completion;
}

}  // namespace tenon
