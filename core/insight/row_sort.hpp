#pragma once

#include <cmath>

#include "core/exec/workers.hpp"
#include "core/table/batch.hpp"
#include "core/table/text_order.hpp"

namespace tenon {

struct SortOrder {
  bool isDescending = false;
  TextOrder texts = TextOrder::Bytes;

  template <class T>
  bool operator()(T a, T b) const {
    return isDescending ? isLess(b, a, texts) : isLess(a, b, texts);
  }
};

inline bool sortsLast(const Values& values, std::size_t row) {
  return values.isNull(row) || (values.type == Type::Double && std::isnan(values.doubles[row]));
}

/// Ties keep their order, and nulls and NaN come last either way.
Batch sortRows(const Batch& rows, std::size_t field, SortOrder isBefore, const Workers& workers);

}  // namespace tenon
