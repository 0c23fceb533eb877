#pragma once

#include "core/io/parquet/layout.hpp"
#include "core/io/parquet/piece.hpp"

namespace tenon::pq {

/// Thrown for a value that is not of its field's type.
struct Unwritable : std::exception {
  Unwritable(std::size_t row, std::string value, std::string wanted)
      : row(row), value(std::move(value)), wanted(std::move(wanted)) {}
  std::size_t row;
  std::string value;
  std::string wanted;  ///< Such as "a date".
};

/// Takes a field of rows or lists apart into its leaves. `pieces` has one for each leaf of the layout.
void shred(const Values& json, const Shape& shape, const Layout& layout, std::span<Piece> pieces);

}  // namespace tenon::pq
