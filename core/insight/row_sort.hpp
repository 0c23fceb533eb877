#pragma once

#include "core/exec/workers.hpp"
#include "core/table/batch.hpp"

namespace tenon {

/// Texts go by code point. Ties keep their order, and nulls and NaN come last either way.
Batch sortRows(const Batch& rows, std::size_t field, bool descending, const Workers& workers);

}  // namespace tenon
