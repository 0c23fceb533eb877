#include "core/expr/refusals.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/wording.hpp"
#include "core/expr/expression.hpp"
#include "core/expr/unicode.hpp"

namespace tenon::expr {
namespace {

struct Habit {
  std::string_view word;  ///< In lower case.
  std::string_view python;
  bool isReplacement = true;  ///< Whether `python` can stand in for the word, or is only an example.
};

constexpr auto kHabits = std::to_array<Habit>({
    {"=", "=="},
    {"===", "=="},
    {"<>", "!="},
    {"!==", "!="},
    {"&&", "and"},
    {"||", "or"},
    {"!", "not"},
    {"and", "and"},
    {"or", "or"},
    {"not", "not"},
    {"in", "in"},
    {"is", "is"},
    {"null", "None"},
    {"none", "None"},
    {"true", "True"},
    {"false", "False"},
    {"like", "'abc' in name, or name.startswith('abc')", false},
    {"between", "1 <= x <= 9", false},
    {"case", "a if condition else b", false},
    {"?", "a if condition else b", false},
});

// `a&&b` needs spaces to become `a and b`.
std::string spacedAsWord(std::string word, SourceRange range, std::string_view text) {
  if (text.empty() || word.ends_with('=')) return word;
  if (range.begin > 0 && text[range.begin - 1] != ' ' && text[range.begin - 1] != '(') word.insert(0, 1, ' ');
  if (range.end < text.size() && text[range.end] != ' ') word += ' ';
  return word;
}

}  // namespace

void refuseSyntax(SourceRange range, std::string message, std::string remedy) {
  throw Failure({.code = "expression-syntax",
                 .range = range,
                 .message = std::move(message),
                 .remedy = std::move(remedy)});
}

void refuseUnsupported(SourceRange range, std::string_view what, std::string_view remedy) {
  throw Failure({.code = "unsupported-expression",
                 .range = range,
                 .message = "Tenon's expressions do not support " + std::string(what) + ".",
                 .remedy = std::string(remedy)});
}

void refuseTypes(SourceRange range, std::string message, std::string remedy) {
  throw Failure({.code = "expression-type",
                 .range = range,
                 .message = std::move(message),
                 .remedy = std::move(remedy)});
}

void refuseUnknownField(SourceRange range, std::string_view name, const Schema& input) {
  const std::vector<std::string> names = fieldNames(input);
  Diagnostic error{.code = "unknown-field",
                   .range = range,
                   .message = "There is no field " + quote(name) + ".",
                   .remedy = suggestName(name, names)};
  if (const auto match = closestName(name, names))
    error.fix = Fix{"Use " + quote(*match), {{range, fieldReference(*match)}}};
  else
    error.remedy += " If you meant text, put it in quotes.";
  throw Failure(std::move(error));
}

void refuseIfHabit(SourceRange range, std::string_view word, std::string_view text) {
  const auto* habit = std::ranges::find(kHabits, asciiLowered(word), &Habit::word);
  if (habit == kHabits.end() || habit->python == word) return;
  const std::string python(habit->python);
  Diagnostic error{.code = "expression-syntax", .range = range};
  if (habit->isReplacement) {
    error.message = "Expressions are Python, which writes " + quote(word) + " as " + quote(python) + ".";
    error.remedy = "Write " + quote(python) + ".";
    error.fix = Fix{"Use " + quote(python), {{range, spacedAsWord(python, range, text)}}};
  } else {
    error.message = "Expressions are Python, which has no " + quote(word) + ".";
    error.remedy = "Write it like this: " + python;
  }
  throw Failure(std::move(error));
}

}  // namespace tenon::expr
