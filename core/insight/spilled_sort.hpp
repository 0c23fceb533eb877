// Sorts rows that do not fit in memory, by dividing them at sampled values until each range does.
#pragma once

#include "core/insight/row_sort.hpp"
#include "core/spill/spilled_rows.hpp"

namespace tenon {

/// What sorting takes for each row, beyond the row itself.
inline constexpr std::uint64_t kSortBytesPerRow = 56;

/// In the order of `sortRows`. Both are in one partition.
std::shared_ptr<const SpilledRows> sortSpilled(std::shared_ptr<const SpilledRows> rows, const Schema& schema,
                                               std::size_t field, SortOrder isBefore,
                                               const SharedSpace& space, const Workers& workers);

}  // namespace tenon
