// Where steps go on the canvas.
#pragma once

#include "core/pipeline/layout.hpp"

namespace tenon::ui {

/// Right of `inputs`, or at the left edge if there are none.
Position placeAfter(const Document& document, std::span<const StepId> inputs);

/// `wanted`, or the first place below it where a node would cover no other.
Position freePlace(const Document& document, Position wanted);

}  // namespace tenon::ui
