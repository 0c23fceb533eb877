#include "core/insight/key_frequencies.hpp"

#include <algorithm>
#include <cmath>

#include "core/table/spelling.hpp"

namespace tenon {

WeightedRows WeightedRows::only(std::span<const std::size_t> positions) const {
  WeightedRows chosen{.weights = weights};
  for (const std::size_t position : positions) chosen.columns.push_back(columns[position]);
  return chosen;
}

bool WeightedRows::hasNull(std::size_t row) const {
  return std::ranges::any_of(columns, [&](const SharedValues& column) {
    return column->isNull(row) || (column->type == Type::Double && std::isnan(column->doubles[row]));
  });
}

std::string WeightedRows::describe(std::size_t row) const {
  std::string text;
  for (const SharedValues& column : columns)
    text +=
        (&column == columns.data() ? "" : ", ") + (column->isNull(row) ? "null" : spellValue(*column, row));
  return text;
}

}  // namespace tenon
