// The sizes that automatic layout assumes, in the canvas's units.
#pragma once

#include <span>

#include "core/pipeline/edits.hpp"

namespace tenon {

inline constexpr int kNodeWidth = 200;
inline constexpr int kNodeHeight = 76;
inline constexpr int kJoinInputHeight = 24;  ///< For each input of a Join past two.
inline constexpr int kOutputHeight = 20;     ///< For each tagged output.
inline constexpr int kColumnPitch = 280;
inline constexpr int kRowGap = 40;

int nodeHeight(const Step& step);

struct Extent {
  Position corner;
  int nextRow = 0;  ///< The first `y` that is clear of them all.
};

/// Of some steps, given the positions of all; zeros if there are none.
Extent extentOf(const Document& document, std::span<const Position> positions, std::span<const StepId> steps);

}  // namespace tenon
