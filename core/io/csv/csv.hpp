// Delimited text with a header.
#pragma once

#include <memory>

#include "core/io/csv/csv_header.hpp"
#include "core/io/text/row_writer.hpp"

namespace tenon {

std::shared_ptr<const TextReader> makeCsvReader(const TextFile& file, const CsvOptions& options);
std::shared_ptr<const RowWriter> makeCsvWriter(const Schema& schema, char delimiter);

}  // namespace tenon
