// Work of Tenon's own in the form of an expression, so that its errors stop a run, mark a preview's cells or
// go to an error output just as an expression's do.
#pragma once

#include <span>

#include "core/ops/computation.hpp"

namespace tenon {

/// Gets the columns that it reads, and sets row `row` of `out` unless it returns an error.
using RowFunction = std::function<std::optional<RowError>(std::span<const SharedValues> columns,
                                                          std::size_t row, Values& out, TextArena& arena)>;

/// It is not called for a row in which one of those cells has failed.
Computation computeByRow(std::vector<std::size_t> fields, Type type, RowFunction function, Diagnostic blame);

/// The same, with the values of `source` as the one column.
Computation convertByRow(Computation source, Type type, RowFunction function);

/// A condition that is true for each row in which `findFault` finds none.
Computation checkByRow(
    std::vector<std::size_t> fields,
    std::function<std::optional<RowError>(std::span<const SharedValues> columns, std::size_t row)> findFault,
    Diagnostic blame);

}  // namespace tenon
