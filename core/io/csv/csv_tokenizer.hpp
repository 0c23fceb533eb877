// Finds every cell of a chunk, 64 bytes at a time, with the widest vectors that the processor has.
#pragma once

#include "core/table/cells.hpp"

namespace tenon {

/// Fills in the marks of `cells` from its text between `begin` and `end`, which ends in a line break. Returns
/// false if any row is blank, has another number of cells, ends unlike the last, or has a stray quote.
/// `spansLines` is set to whether a cell has a line break.
bool tokenizeCsv(Cells& cells, std::size_t begin, std::size_t end, std::size_t columnCount,
                 bool* spansLines = nullptr);

/// The same for a padded text in which no cell needs its quotes: `cells` get a copy without them. Returns
/// false for any other.
bool tokenizeWithoutQuotes(Cells& cells, std::string_view text, std::size_t columnCount);

}  // namespace tenon
