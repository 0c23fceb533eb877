#pragma once

#include "core/io/parquet/leaf_cursor.hpp"

namespace tenon::pq {

/// Puts a field's rows together from its leaves, which have held values: nulls go in their places, and rows
/// and lists become JSON. Leaves that disagree throw std::exception.
Values assemble(const Shape& shape, std::span<LeafRows> leaves, std::size_t rowCount);

}  // namespace tenon::pq
