// What a source knows of its rows without reading them, so that a filter can spare it the reading.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <variant>

namespace tenon {

/// A long double holds every integer and every double exactly. The first alternative is "unknown".
using Bound = std::variant<std::monostate, long double, std::string>;

/// Of one field in a block of rows. No value lies outside the bounds, though none need be on them.
struct FieldBounds {
  Bound least;
  Bound greatest;
  bool mayHaveNull = true;
  bool mayHaveValue = true;
  bool mayHaveNan = false;
};

/// By a field's position.
using BlockBounds = std::function<FieldBounds(std::size_t)>;
using BlockTest = std::function<bool(const BlockBounds&)>;

/// A Source that has such knowledge is one of these too.
class BlockSkipping {
 public:
  virtual ~BlockSkipping() = default;
  /// Leaves out the blocks for which `isUnwanted` holds, and returns their rows' number. Before `divide`.
  virtual std::uint64_t skipBlocks(const BlockTest& isUnwanted) = 0;
};

}  // namespace tenon
