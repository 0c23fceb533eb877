// A step's rows through a RowView. Without a sort they stream, so any number can be paged through; a sort
// holds them all, and keeps them in the cache for the next page.
#pragma once

#include "core/insight/row_view.hpp"
#include "core/run/runner.hpp"

namespace tenon {

inline constexpr std::uint64_t kMostSortedRows = 200'000'000;

/// Feeds the rows to the sink that `makeSink` makes for their schema, once for each attempt.
Runner::Outcome streamView(Runner& runner, StepId step, const RowView& view, Runner::Purpose purpose,
                           const std::function<std::shared_ptr<Sink>(const Schema&)>& makeSink);

std::uint64_t countView(Runner& runner, StepId step, const RowView& view);

}  // namespace tenon
