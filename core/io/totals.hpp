// What marks the last row of a table as a total, in any format. A label alone could be a firm called Total,
// and a sum alone could be chance.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "core/base/ascii.hpp"

namespace tenon {

inline bool isTotalLabel(std::string_view text) {
  constexpr auto kLabels = std::to_array<std::string_view>(
      {"total", "totals", "grand total", "sum", "summe", "gesamt", "insgesamt", "totaal", "totale", "somme",
       "suma", "итого", "Итого", "合计", "总计", "合計"});
  return std::ranges::contains(kLabels, asciiLowered(text.substr(0, text.find_last_not_of(": ") + 1)));
}

/// A total may be rounded to cents.
inline bool matchesSum(double total, double sum) {
  return sum != 0 && std::abs(total - sum) < 0.0051 + 1e-9 * std::abs(sum);
}

}  // namespace tenon
