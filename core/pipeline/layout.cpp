#include "core/pipeline/layout.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <unordered_map>

#include "core/pipeline/editor_data.hpp"
#include "core/pipeline/output_tags.hpp"

namespace tenon {
namespace {

// How far down each column is filled. A node off the grid fills the two columns that it touches.
class Skyline {
 public:
  int firstFree(Position wanted) const {
    int y = wanted.y;
    for (const int column : columnsAt(wanted.x))
      if (const auto found = nextRows_.find(column); found != nextRows_.end()) y = std::max(y, found->second);
    return y;
  }

  void fill(Position position, const Step& step) {
    const int nextRow = position.y + nodeHeight(step) + kRowGap;
    for (const int column : columnsAt(position.x)) {
      int& filled = nextRows_.emplace(column, nextRow).first->second;
      filled = std::max(filled, nextRow);
    }
    bottom_ = std::max(bottom_, nextRow);
  }

  int bottom() const { return bottom_; }

 private:
  static std::array<int, 2> columnsAt(int x) {
    const auto columnOf = [](double at) { return static_cast<int>(std::floor(at / kColumnPitch)); };
    return {columnOf(x), columnOf(x + kNodeWidth)};
  }

  std::unordered_map<int, int> nextRows_;
  int bottom_ = 0;
};

std::vector<StepId> stepsReadBy(const Step& step) {
  std::vector<StepId> sources;
  for (const Input& input : step.inputs)
    if (input.step) sources.push_back(*input.step);
  return sources;
}

// Where a wire leaves its step, from the top.
std::ptrdiff_t portOf(const Document& document, const Input& input) {
  const std::vector<OutputTag> tags = outputTags(document.steps[input.step.value()]);
  const auto found = std::ranges::find(tags, input.tag, &OutputTag::tag);
  return found != tags.end() ? found - tags.begin() : -1;
}

// Each step comes before those that read it first, and they in the order of its outputs, so that the wires
// that leave it do not cross.
std::vector<StepId> branchByBranch(const Document& document) {
  std::vector<std::vector<std::pair<std::ptrdiff_t, StepId>>> readers(document.steps.size());
  std::vector<StepId> pending;
  for (StepId step = document.steps.size(); step-- > 0;) {
    const std::vector<Input>& inputs = document.steps[step].inputs;
    const auto first =
        std::ranges::find_if(inputs, [](const Input& input) { return input.step.has_value(); });
    if (first == inputs.end())
      pending.push_back(step);
    else
      readers[first->step.value()].emplace_back(portOf(document, *first), step);
  }
  std::vector<StepId> order;
  while (!pending.empty()) {
    order.push_back(pending.back());
    pending.pop_back();
    std::ranges::sort(readers[order.back()], std::greater());
    for (const auto& [port, reader] : readers[order.back()]) pending.push_back(reader);
  }
  return order;
}

// Each step stands just left of its first reader, and level with the middle of its inputs.
class LayeredLayout {
 public:
  explicit LayeredLayout(const Document& document)
      : document_(document),
        positions_(document.steps.size()),
        lastReaderX_(positions_.size()),
        placed_(positions_.size()) {
    for (const Step& step : document.steps) sources_.push_back(stepsReadBy(step));
  }

  std::vector<Position> run() {
    chooseColumns();
    for (const StepId step : branchByBranch(document_))
      if (!lastReaderX_[step]) placeWithInputs(step);
    return std::move(positions_);
  }

 private:
  void chooseColumns() {
    for (const StepId step : document_.order)
      for (const StepId source : sources_[step])
        positions_[step].x = std::max(positions_[step].x, positions_[source].x + kColumnPitch);
    std::vector<int> firstReaderX(positions_.size(), INT_MAX);
    for (std::size_t i = positions_.size(); i-- > 0;) {
      const StepId step = document_.order[i];
      if (lastReaderX_[step]) positions_[step].x = firstReaderX[step] - kColumnPitch;
      for (const StepId source : sources_[step]) {
        firstReaderX[source] = std::min(firstReaderX[source], positions_[step].x);
        lastReaderX_[source] = std::max(lastReaderX_[source].value_or(0), positions_[step].x);
      }
    }
  }

  // Inputs go first and in their order, so that the wires into a Join do not cross.
  void placeWithInputs(StepId sink) {
    int lastY = skyline_.bottom();
    std::vector<std::pair<StepId, std::size_t>> trail = {{sink, 0}};
    while (!trail.empty()) {
      auto& [step, next] = trail.back();
      if (next < sources_[step].size()) {
        if (const StepId source = sources_[step][next++]; !placed_[source]) trail.emplace_back(source, 0);
        continue;
      }
      Position& position = positions_[step];
      position.y = lastY =
          skyline_.firstFree({position.x, sources_[step].empty() ? lastY : besideInputs(step)});
      skyline_.fill(position, document_.steps[step]);
      placed_[step] = true;
      trail.pop_back();
    }
  }

  // A wire that passes this column needs its row, so the step goes under it.
  int besideInputs(StepId step) const {
    std::int64_t sum = 0;
    int clear = 0;
    for (const StepId source : sources_[step]) {
      sum += positions_[source].y;
      if (lastReaderX_[source] > positions_[step].x)
        clear = std::max(clear, positions_[source].y + kNodeHeight + kRowGap);
    }
    return std::max(clear, static_cast<int>(sum / std::ssize(sources_[step])));
  }

  const Document& document_;
  std::vector<std::vector<StepId>> sources_;
  std::vector<Position> positions_;
  std::vector<std::optional<int>> lastReaderX_;
  std::vector<bool> placed_;
  Skyline skyline_;
};

}  // namespace

int nodeHeight(const Step& step) {
  const int extraInputs = step.type == "Join" ? std::max(static_cast<int>(step.inputs.size()) - 2, 0) : 0;
  return kNodeHeight + extraInputs * kJoinInputHeight +
         static_cast<int>(outputTags(step).size()) * kOutputHeight;
}

Extent extentOf(const Document& document, std::span<const Position> positions,
                std::span<const StepId> steps) {
  if (steps.empty()) return {};
  Extent extent{{INT_MAX, INT_MAX}, INT_MIN};
  for (const StepId step : steps) {
    extent.corner = {std::min(extent.corner.x, positions[step].x),
                     std::min(extent.corner.y, positions[step].y)};
    extent.nextRow = std::max(extent.nextRow, positions[step].y + nodeHeight(document.steps[step]) + kRowGap);
  }
  return extent;
}

std::vector<Position> automaticPositions(const Document& document) { return LayeredLayout(document).run(); }

std::vector<Position> stepPositions(const Document& document) {
  const std::vector<std::optional<Position>> saved = savedPositions(document);
  std::vector<Position> positions(saved.size());
  Skyline skyline;
  int left = INT_MAX;
  for (StepId step = 0; step < saved.size(); ++step) {
    if (const std::optional<Position> position = saved[step]) {
      skyline.fill(positions[step] = *position, document.steps[step]);
      left = std::min(left, position->x);
    }
  }
  if (left == INT_MAX) return automaticPositions(document);
  for (const StepId step : document.order) {
    if (saved[step]) continue;
    const std::vector<StepId> sources = stepsReadBy(document.steps[step]);
    Position& position = positions[step];
    position = {left, sources.empty() ? skyline.bottom() : positions[sources.front()].y};
    for (const StepId source : sources) position.x = std::max(position.x, positions[source].x + kColumnPitch);
    position.y = skyline.firstFree(position);
    skyline.fill(position, document.steps[step]);
  }
  return positions;
}

}  // namespace tenon
