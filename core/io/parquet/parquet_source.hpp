// Rows in chunks that are far smaller than a row group, so that they stay in cache and sinks need not hold
// a group's output for each worker. A leaf of a group can only be decoded in order, so workers take turns at
// each, and work on different leaves and groups at the same time. No page is decoded twice, and memory does
// not depend on the size of a group.
#pragma once

#include "core/io/parquet/parquet_file.hpp"

namespace tenon::pq {

/// It is a BlockSkipping too, whose blocks are the row groups. `chunkBytes` is 0 for the tuned size.
std::shared_ptr<Source> makeParquetSource(std::shared_ptr<const ParquetFile> file, Layout layout,
                                          const FieldMask& needed, std::size_t chunkBytes, Diagnostic blame);

}  // namespace tenon::pq
