#include "ui/document/placement.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace tenon::ui {

Position placeAfter(const Document& document, std::span<const StepId> inputs) {
  const auto positions = stepPositions(document);
  if (positions.empty()) return {};
  if (inputs.empty())
    return std::ranges::min(positions, {},
                            [](Position position) { return std::pair(position.x, position.y); });
  Position place{.x = std::numeric_limits<int>::min()};
  for (const StepId input : inputs) {
    place.x = std::max(place.x, positions[input].x + kColumnPitch);
    place.y += positions[input].y;
  }
  place.y /= static_cast<int>(inputs.size());
  return place;
}

Position freePlace(const Document& document, Position wanted) {
  auto positions = stepPositions(document);
  std::ranges::sort(positions, {}, &Position::y);
  for (const Position taken : positions)
    if (std::abs(taken.x - wanted.x) < kNodeWidth && std::abs(taken.y - wanted.y) < kNodeHeight + 16)
      wanted.y = taken.y + kNodeHeight + kRowGap;
  return wanted;
}

}  // namespace tenon::ui
