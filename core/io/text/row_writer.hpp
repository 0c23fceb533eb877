// What the text formats share when writing. A format gives each column, or each run of neighbouring cells, as
// one text per row; a single loop then weaves those into lines.
#pragma once

#include <span>
#include <string>

#include "core/table/batch.hpp"

namespace tenon {

/// Thread-safe: all workers render with the same one.
class RowWriter {
 public:
  virtual ~RowWriter() = default;
  virtual std::string header() const { return {}; }
  /// Appends a line for each row.
  virtual void render(const Batch& batch, Buffer<char>& out) const = 0;
};

/// A padded text for each row, and what comes before it in every line.
struct Strand {
  std::string_view lead;
  Buffer<std::string_view> texts;
};

/// All texts, leads and `ending` must be padded.
void weave(std::span<const Strand> strands, std::size_t rowCount, std::string_view ending, Buffer<char>& out);

/// A column of numbers or booleans, unquoted and valid in that syntax. A number from a file keeps its
/// spelling if that is so. Null, and NaN, become `null`.
Buffer<std::string_view> scalarTexts(const Column& column, std::string_view null, TextArena& arena,
                                     Syntax syntax = Syntax::Json);

}  // namespace tenon
