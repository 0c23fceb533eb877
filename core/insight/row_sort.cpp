#include "core/insight/row_sort.hpp"

#include <algorithm>

namespace tenon {
namespace {

// Sorts values beside their rows, so that a comparison does not miss the cache.
template <class T>
void appendSorted(const Values& values, const Buffer<T>& cells, SortOrder isBefore, const Workers& workers,
                  Buffer<RowId>& out) {
  std::vector<std::pair<T, RowId>> present;
  Buffer<RowId> last;
  for (RowId row = 0; row < cells.size(); ++row) {
    if (sortsLast(values, row))
      last.append(row);
    else
      present.emplace_back(cells[row], row);
  }
  std::uint16_t untilCheck = 0;
  std::ranges::stable_sort(present, [&](const auto& a, const auto& b) {
    if (++untilCheck == 0) workers.checkStop();
    return isBefore(a.first, b.first);
  });
  for (const auto& [value, row] : present) out.append(row);
  out.append(last.data(), last.size());
}

}  // namespace

Batch sortRows(const Batch& rows, std::size_t field, SortOrder isBefore, const Workers& workers) {
  const SharedValues values = rows.columns[field].values();
  const auto order = std::make_shared<Selection>();
  if (holdsInts(values->type))
    appendSorted(*values, values->ints, isBefore, workers, order->rows);
  else if (values->type == Type::Double)
    appendSorted(*values, values->doubles, isBefore, workers, order->rows);
  else if (holdsTexts(values->type))
    appendSorted(*values, values->texts, isBefore, workers, order->rows);
  else
    return rows;
  return select(rows, order);
}

}  // namespace tenon
