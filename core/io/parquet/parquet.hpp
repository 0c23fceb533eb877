#pragma once

#include "core/io/table.hpp"

namespace tenon {

/// Reads the footer only. `declared` settles the columns whose type would otherwise depend on their values.
std::shared_ptr<const Table> openParquet(const TableOpening& opening, const Schema& declared);

/// A SinkFactory.
std::shared_ptr<OutputSink> makeParquetSink(const Schema& schema, const std::filesystem::path& path,
                                            const Diagnostic& blame);

}  // namespace tenon
