// Beam pastes a Join's aliases into a SQL query unquoted, so each must be a plain SQL name.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace tenon {

/// In any letter case.
bool isReservedSqlWord(std::string_view word);

/// Letters, digits and `_`, with no digit first, and not reserved.
bool isSqlName(std::string_view name);

/// `Order Lines` gives `order_lines`.
std::string freeAlias(std::string_view stepName, std::span<const std::string> taken);

}  // namespace tenon
