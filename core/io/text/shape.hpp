// The type of a column's nested values, gathered from all of them.
//
// A shape only ever widens, and the result does not depend on how the values were split into chunks or files.
#pragma once

#include <string>
#include <vector>

#include "core/table/spelling.hpp"

namespace tenon {

/// Past these, a value is a map or a tree rather than a record, and has no one shape.
inline constexpr std::size_t kMostShapeParts = 1024;
inline constexpr std::size_t kDeepestShape = 32;

struct Shape {
  /// The shape that admits just the values of this type.
  static Shape declared(const Field& field);

  /// The part for a row's key, added if it is new. `hint` is where to look first.
  Shape& part(std::string_view key, std::size_t hint = 0);
  void merge(const Shape& other);
  /// Of this shape and all within it.
  std::size_t partCount() const;
  /// Plain unless every part has one type.
  Detail detail() const;

  std::string name;
  CellKinds scalars = kEmptyCell;
  bool isRow = false;
  bool isList = false;
  bool isAny = false;             ///< Nothing more is gathered.
  std::vector<Shape> parts = {};  ///< A row's fields, or a list's one item.
};

/// The kind of cell that makes a column of this type.
CellKind kindOfType(Type type);

}  // namespace tenon
