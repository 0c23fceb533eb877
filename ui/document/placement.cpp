#include "ui/document/placement.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace tenon::ui {
namespace {

constexpr int kLeastGap = 16;

struct Box {
  Position corner;
  int height = 0;
};

std::vector<Box> boxesOf(const Document& document) {
  std::vector<Box> boxes;
  for (const Position corner : stepPositions(document))
    boxes.push_back({corner, nodeHeight(document.steps[boxes.size()])});
  return boxes;
}

int dropToClear(std::span<const Box> moving, std::span<const Box> others) {
  std::vector<std::pair<int, int>> touching;  // The drops between which one box lies on another.
  for (const Box& box : moving)
    for (const Box& other : others)
      if (std::abs(other.corner.x - box.corner.x) < kNodeWidth)
        touching.emplace_back(other.corner.y - box.corner.y - box.height,
                              other.corner.y - box.corner.y + other.height);
  std::ranges::sort(touching);
  int drop = 0;
  for (const auto& [first, last] : touching)
    if (first - kLeastGap < drop && drop < last + kLeastGap) drop = last + kRowGap;
  return drop;
}

int shiftToClear(std::vector<Box> moving, std::vector<Box> others) {
  const int drop = dropToClear(moving, others);
  for (std::vector<Box>* boxes : {&moving, &others})
    for (Box& box : *boxes) box.corner.y = -box.corner.y - box.height;
  const int lift = dropToClear(moving, others);
  return lift < drop ? -lift : drop;
}

}  // namespace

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
  const Box box{wanted, kNodeHeight};
  return {wanted.x, wanted.y + dropToClear({&box, 1}, boxesOf(document))};
}

Position nearestFreePlace(const Document& document, Position wanted) {
  return {wanted.x, wanted.y + shiftToClear({{wanted, kNodeHeight}}, boxesOf(document))};
}

std::vector<std::pair<StepId, Position>> movesToClear(const Document& document,
                                                      std::span<const StepId> steps) {
  const std::vector<Box> all = boxesOf(document);
  std::vector<Box> moving;
  std::vector<Box> others;
  for (StepId id = 0; id < all.size(); ++id)
    (std::ranges::contains(steps, id) ? moving : others).push_back(all[id]);
  std::vector<std::pair<StepId, Position>> moves;
  if (const int shift = shiftToClear(moving, others); shift != 0)
    for (const StepId id : steps)
      moves.emplace_back(id, Position{all[id].corner.x, all[id].corner.y + shift});
  return moves;
}

std::vector<std::pair<StepId, Position>> movesToMakeRoom(const Document& document, StepId step) {
  std::vector<Position> positions = stepPositions(document);
  std::vector<std::pair<StepId, Position>> moves;
  std::vector<bool> hasMoved(positions.size());
  for (const StepId id : document.order) {
    const int before = positions[id].x;
    for (const Input& input : document.steps[id].inputs)
      if (input.step && (id == step || input.step == step || hasMoved[*input.step]) &&
          positions[id].x < positions[*input.step].x + kNodeWidth + 2 * kLeastGap)
        positions[id].x = positions[*input.step].x + kColumnPitch;
    hasMoved[id] = positions[id].x != before;
    if (hasMoved[id]) moves.emplace_back(id, positions[id]);
  }
  return moves;
}

}  // namespace tenon::ui
