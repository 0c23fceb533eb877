// Plain text, a row for each line.
#pragma once

#include <memory>

#include "core/io/text/row_writer.hpp"
#include "core/io/text/text_reader.hpp"

namespace tenon {

/// Gives the one field `line`. An empty line is empty text, not null.
std::shared_ptr<const TextReader> makeLineReader(const TextFile& file);

/// Writes a table's only column as Python's `str` would, so null is `None`.
std::shared_ptr<const RowWriter> makeLineWriter();

}  // namespace tenon
