// Where the values that a Combine adds up have come from.
#pragma once

#include <functional>

#include "core/transforms/binder.hpp"

namespace tenon {

/// A field that passes through a Join.
struct JoinCrossing {
  StepId join = 0;
  std::size_t input = 0;
  std::size_t field = 0;    ///< In that input.
  bool isUnchanged = true;  ///< Whether the value reaches the Combine as it is.
};

/// Follows an aggregate's value upstream, and asks `isRepeated` at each Join. Gives a crossing if every field
/// that the value is made from has one: a price that is repeated, times a quantity that is not, is a true
/// total. Aggregates other than `sum` and `mean` give nothing. `isRepeated` is asked of every crossing on the
/// way.
std::optional<JoinCrossing> findRepetition(const BoundPipeline& pipeline, StepId combine,
                                           std::size_t aggregate,
                                           const std::function<bool(const JoinCrossing&)>& isRepeated);

}  // namespace tenon
