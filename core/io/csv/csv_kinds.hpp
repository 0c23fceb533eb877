// Checks the type of every cell of a column, which is most of what a reader does with a cell that passes
// through.
#pragma once

#include "core/table/cells.hpp"
#include "core/table/spelling.hpp"

namespace tenon {

/// For cells fresh from the tokenizer, which it reads all at once when first asked.
class PlainKinds {
 public:
  PlainKinds(const Cells& cells, char decimal) : cells_(cells), decimal_(decimal) {}

  /// The kinds of the column's cells that are empty or like `-12` or `3.50`. The rows of all others go to
  /// `unsettled`. The decimal mark must not be the delimiter.
  CellKinds settle(std::size_t column, Buffer<RowId>& unsettled);

 private:
  const Cells& cells_;
  char decimal_;
  Buffer<CellKinds> ofCell_;  ///< kTextCell stands for unsettled.
  Buffer<CellKinds> ofColumn_;
};

}  // namespace tenon
