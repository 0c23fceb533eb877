// Where steps go on the canvas.
#pragma once

#include "core/pipeline/layout.hpp"

namespace tenon::ui {

/// Right of `inputs`, or at the left edge if there are none.
Position placeAfter(const Document& document, std::span<const StepId> inputs);

/// `wanted`, or the first place below it where a new node would cover no other.
Position freePlace(const Document& document, Position wanted);

/// The same, but above `wanted` if that is nearer.
Position nearestFreePlace(const Document& document, Position wanted);

/// Takes `steps` up or down together until they cover no other. Empty if they cover none now.
std::vector<std::pair<StepId, Position>> movesToClear(const Document& document,
                                                      std::span<const StepId> steps);

/// For a step that was put on a wire too short for it: takes it, and all that follows it, to the right.
std::vector<std::pair<StepId, Position>> movesToMakeRoom(const Document& document, StepId step);

}  // namespace tenon::ui
