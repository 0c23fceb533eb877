#pragma once

#include <memory>
#include <vector>

#include "core/base/diagnostic.hpp"
#include "core/table/column.hpp"

namespace tenon {

/// Where a chunk's rows stand in their file. It is asked only for a message, so it may read the file again.
class RowOrigin {
 public:
  virtual ~RowOrigin() = default;
  virtual Location locate(RowId row) const = 0;
};

/// Some rows, small enough to stay in cache from reader to writer; or a whole table that was kept.
struct Batch {
  std::size_t rowCount = 0;
  std::vector<Column> columns;  ///< One for each field of the schema; absent where no step needs it.

  std::shared_ptr<const RowOrigin> origin;      ///< Null for rows that come from no file.
  std::shared_ptr<const Selection> originRows;  ///< Null while the rows are still the chunk's own.

  std::optional<Location> locate(std::size_t row) const;
};

/// Which fields of a schema some later step reads.
using FieldMask = std::vector<bool>;

/// The chosen rows, with no cell copied. Columns that shared their row numbers still do.
Batch select(const Batch& batch, const std::shared_ptr<const Selection>& selection);

/// Rows `begin` up to `end`.
Batch slice(const Batch& batch, std::size_t begin, std::size_t end);

/// The bytes of text in each row, near enough.
Buffer<std::uint32_t> rowSizes(const Batch& batch);
std::size_t widestRow(const Batch& batch);

/// Whether `next` is the cell right after `column` in the same rows, so that the two are one run of bytes.
bool continuesRun(const Column& column, const Column& next);

}  // namespace tenon
