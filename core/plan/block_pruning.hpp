// Spares a reader the blocks of rows that the filters after it would drop. A block is skipped only if the
// condition is false in every row and raises an error in none, so that skipping changes nothing but the time.
#pragma once

#include <span>

#include "core/io/block_skipping.hpp"
#include "core/transforms/bound_step.hpp"

namespace tenon {

/// `consumers` are all the steps that get this reading of `reader`. Null unless each of them is a Filter.
BlockTest blocksDroppedBy(const BoundStep& reader, std::span<const BoundStep* const> consumers);

}  // namespace tenon
