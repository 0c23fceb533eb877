// Which old child each child of a changed map or list continues. Any answer gives the right tree; a good one
// gives a small edit and leaves each comment with its line.
#pragma once

#include <optional>
#include <vector>

#include "core/yaml/node.hpp"

namespace tenon::yaml {

/// For each new child, a position among the old ones. None is used twice.
using Matches = std::vector<std::optional<std::size_t>>;

/// By range for items copied from the old tree, then by value, then by place.
Matches matchItems(const Node& old, const Node& now);

/// By key. An entry that keeps its place and value under a new key counts as renamed.
Matches matchEntries(const Node& old, const Node& now);

}  // namespace tenon::yaml
