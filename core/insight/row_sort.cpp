#include "core/insight/row_sort.hpp"

#include <algorithm>
#include <cmath>

namespace tenon {
namespace {

// Sorts values beside their rows, so that a comparison does not miss the cache.
template <class T>
void appendSorted(const Values& values, const Buffer<T>& cells, bool descending, const Workers& workers,
                  Buffer<RowId>& out) {
  std::vector<std::pair<T, RowId>> present;
  Buffer<RowId> last;
  for (RowId row = 0; row < cells.size(); ++row) {
    if (values.isNull(row) || (values.type == Type::Double && std::isnan(values.doubles[row])))
      last.append(row);
    else
      present.emplace_back(cells[row], row);
  }
  std::uint16_t untilCheck = 0;
  std::ranges::stable_sort(present, [&](const auto& a, const auto& b) {
    if (++untilCheck == 0) workers.checkStop();
    return descending ? b.first < a.first : a.first < b.first;
  });
  for (const auto& [value, row] : present) out.append(row);
  out.append(last.data(), last.size());
}

}  // namespace

Batch sortRows(const Batch& rows, std::size_t field, bool descending, const Workers& workers) {
  const SharedValues values = rows.columns[field].values();
  const auto order = std::make_shared<Selection>();
  if (holdsInts(values->type))
    appendSorted(*values, values->ints, descending, workers, order->rows);
  else if (values->type == Type::Double)
    appendSorted(*values, values->doubles, descending, workers, order->rows);
  else if (holdsTexts(values->type))
    appendSorted(*values, values->texts, descending, workers, order->rows);
  else
    return rows;
  return select(rows, order);
}

}  // namespace tenon
