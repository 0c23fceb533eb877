// Passes over a nested value that would not widen a known shape, several times as fast as parsing it.
#pragma once

#include <vector>

#include "core/io/json/json_tokens.hpp"
#include "core/io/text/shape.hpp"

namespace tenon {

class ShapeMatcher {
 public:
  /// The keys' texts go to `arena`.
  ShapeMatcher(const Shape& shape, TextArena& arena);

  /// The end of the value that starts at `at`, within a padded line. Null unless it is plainly written, with
  /// its keys in the shape's order. It sets `hasSpaces` if a space follows any comma or colon.
  const char* endOf(const char* at, bool& hasSpaces) const;

 private:
  const char* endOfPart(const char* at, bool& hasSpaces) const;

  Literal key_;
  CellKinds scalars_ = kEmptyCell;
  bool isRow_ = false;
  bool isList_ = false;
  std::vector<ShapeMatcher> parts_;
};

}  // namespace tenon
