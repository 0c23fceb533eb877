// The ways in which compiling an expression ends early. Each throws Failure.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/base/diagnostic.hpp"
#include "core/table/schema.hpp"

namespace tenon::expr {

/// For text that is not Python.
[[noreturn]] void refuseSyntax(SourceRange range, std::string message, std::string remedy);

/// For Python that Tenon does not evaluate. `what` names it in the plural or as a noun: "f-strings".
[[noreturn]] void refuseUnsupported(SourceRange range, std::string_view what, std::string_view remedy);

/// For operands or arguments that Python would refuse in every row.
[[noreturn]] void refuseTypes(SourceRange range, std::string message, std::string remedy);

[[noreturn]] void refuseUnknownField(SourceRange range, std::string_view name, const Schema& input);

/// Returns unless `word` is a habit from SQL or C, such as `AND` or `null`. A symbol needs the
/// expression's `text`, to space its replacement.
void refuseIfHabit(SourceRange range, std::string_view word, std::string_view text = {});

}  // namespace tenon::expr
