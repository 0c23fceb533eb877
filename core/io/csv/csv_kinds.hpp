// Checks the type of every cell of a column, which is most of what a reader does with a cell that passes
// through.
#pragma once

#include "core/table/cells.hpp"
#include "core/table/spelling.hpp"

namespace tenon {

/// For cells fresh from the tokenizer: the kinds of those that are empty or like `-12` or `3.50`. The rows of
/// all others go to `unsettled`. `decimal` must not be the delimiter.
CellKinds settlePlainCells(const Cells& cells, std::size_t column, char decimal, Buffer<RowId>& unsettled);

}  // namespace tenon
