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

/// Follows an aggregate's value upstream, and asks `isRepeated` of every crossing on the way. Gives one if
/// all the fields of some term are repeated: a repeated price times a quantity that is not is a true total.
/// Aggregates other than `sum` and `mean` give nothing.
std::optional<JoinCrossing> findRepetition(const BoundPipeline& pipeline, StepId combine,
                                           std::size_t aggregate,
                                           const std::function<bool(const JoinCrossing&)>& isRepeated);

}  // namespace tenon
