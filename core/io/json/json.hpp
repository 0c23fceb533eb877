// JSON objects as rows.
#pragma once

#include <memory>

#include "core/io/text/row_writer.hpp"
#include "core/io/text/text_reader.hpp"

namespace tenon {

/// Reads one object after another, as in JSON lines, or one array of objects.
std::shared_ptr<const TextReader> makeJsonReader(const TextFile& file);

/// Writes one compact object per line, each after `linePrefix`.
std::shared_ptr<const RowWriter> makeJsonWriter(const Schema& schema, std::string_view linePrefix = {});

}  // namespace tenon
