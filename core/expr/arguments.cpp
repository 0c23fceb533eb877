#include "core/expr/arguments.hpp"

#include <algorithm>

#include "core/base/ascii.hpp"
#include "core/base/wording.hpp"
#include "core/expr/refusals.hpp"

namespace tenon::expr {
namespace {

[[noreturn]] void refuseCall(const Function& function, const Term& call, const std::string& what) {
  refuseUnsupported(call.token, std::string(function.name) + "() with " + what,
                    "Call it as " + std::string(function.usage) + ".");
}

}  // namespace

const Function& calledFunction(Function::Form form, const std::string& name, const Term& at) {
  using enum Function::Form;
  if (const Function* function = findFunction(form, name)) return *function;
  if (form == Plain) refuseIfHabit(at.token, name);

  std::vector<std::string> names;
  std::string remedy;
  for (const Function& function : allFunctions()) {
    if (function.form == form) names.emplace_back(function.name);
    if (!function.usage.empty() && remedy.empty() &&
        (function.name == asciiLowered(name) || function.name.ends_with('.' + asciiLowered(name))))
      remedy = "Write it as " + std::string(function.usage) + ".";
  }
  refuseUnsupported(at.token,
                    (form == Method  ? "the method "
                     : form == Plain ? "the function "
                                     : "the attribute ") +
                        quote(name),
                    remedy.empty() ? suggestName(name, names) : remedy);
}

std::vector<const Term*> orderArguments(const Function& function, std::span<const TermPtr> arguments,
                                        const Term& call) {
  std::vector<const Term*> ordered(function.overloads[0].parameters.size());
  const std::size_t required = ordered.size() - function.options.size();
  const std::size_t given = arguments.size() - (function.form == Function::Form::Method ? 1 : 0);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Term& argument = *arguments[i];
    std::size_t position = i;
    if (!argument.keyword.empty()) {
      const auto option = std::ranges::find(function.options, argument.keyword, &Option::keyword);
      if (option == function.options.end()) refuseCall(function, call, quote(argument.keyword + "="));
      position = required + static_cast<std::size_t>(option - function.options.begin());
    }
    if (position >= ordered.size()) refuseCall(function, call, countOf(given, "argument"));
    if (argument.keyword.empty() && position >= required &&
        function.options[position - required].needsKeyword)
      refuseCall(function, call, countOf(given, "unnamed argument"));
    if (ordered[position] != nullptr) refuseCall(function, call, "one argument given twice");
    ordered[position] = &argument;
  }
  if (std::ranges::contains(std::span(ordered).first(required), nullptr))
    refuseCall(function, call, "an argument missing");
  return ordered;
}

}  // namespace tenon::expr
