// Delimited text .
#pragma once

#include <memory>

#include "core/io/csv/csv_options.hpp"
#include "core/io/text/row_writer.hpp"
#include "core/io/text/text_reader.hpp"

namespace tenon {

std::shared_ptr<const TextReader> makeCsvReader(const TextFile& file, const CsvOptions& options);
std::shared_ptr<const RowWriter> makeCsvWriter(const Schema& schema, char delimiter);

}  // namespace tenon
