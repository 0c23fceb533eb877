// Cells travel with commas between them and no needless quotes, whatever their file had. So every dialect
// gets the writer's copying of whole runs, and gives the same bytes.
#pragma once

#include "core/table/cells.hpp"

namespace tenon {

/// Rewrites cells fresh from the tokenizer with this delimiter, and with quotes only where they are needed.
void redelimit(Cells& cells, char delimiter, std::size_t columnCount);

}  // namespace tenon
