// Numbers as a locale writes them. The reader respells them in the plain form, so no later step knows of
// locales.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/table/schema.hpp"

namespace tenon {

struct NumberStyle {
  char decimal = '.';
  std::string thousands = {};  ///< Empty for none.
  /// Whether groups count only in a cell that has the decimal mark too, and so explains itself: `1.234,5`.
  bool groupsNeedDecimal = false;
  bool takesBareExponents = false;  ///< Otherwise they are codes.
};

/// Like `1e3`, as R writes a thousand: neither a point nor a sign tells it from a code.
bool hasBareExponent(std::string_view text);

/// The text with a point for its decimal mark and its digits not grouped, or nothing if its marks are out of
/// place. It may still be no number.
std::optional<std::string> inPlainStyle(std::string_view text, const NumberStyle& style);

bool readsAsNumber(std::string_view text, const NumberStyle& style);

/// The plain spelling of a cell in a column that is declared as `type`, which allows more than a guess does:
/// ` +007`.
std::optional<std::string> spelledAs(Type type, std::string_view text, const NumberStyle& style);

}  // namespace tenon
