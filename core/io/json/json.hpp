// JSON objects as rows.
#pragma once

#include <memory>

#include "core/io/text/row_writer.hpp"
#include "core/io/text/text_reader.hpp"

namespace tenon {

/// Reads one object after another, as in JSON lines, or one array of objects. The `declared` keys are columns
/// whether or not a row has them, and a value that is not of its key's type is an error.
std::shared_ptr<const TextReader> makeJsonReader(const TextFile& file, const Schema& declared = {});

/// The shape that a column of these nested values has. They are valid and padded, or empty for null.
Detail detailOfJson(std::span<const std::string_view> values);

/// Writes one compact object per line, each after `linePrefix`.
std::shared_ptr<const RowWriter> makeJsonWriter(const Schema& schema, std::string_view linePrefix = {});

}  // namespace tenon
