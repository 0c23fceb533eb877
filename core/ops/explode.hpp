// Turns what is inside nested values into rows or columns.
#pragma once

#include "core/exec/stream.hpp"

namespace tenon {

struct ExplodedList {
  std::size_t field = 0;
  Type item = Type::Text;
};

/// Gives a row for each item, which takes its list's place. Several lists give every combination of their
/// items, or else go side by side, with null past the end of a shorter one. A null has no items.
std::shared_ptr<const Operator> makeExplode(std::vector<ExplodedList> lists, bool isCrossProduct);

/// Adds a column for each of the `parts` of the rows in `field`.
std::shared_ptr<const Operator> makeUnpack(std::size_t field, Schema parts);

}  // namespace tenon
