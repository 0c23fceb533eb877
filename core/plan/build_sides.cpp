#include "core/plan/build_sides.hpp"

namespace tenon {
namespace {

constexpr double kBytesWorthStreaming = 4 << 20;
constexpr double kRatioWorthStreaming = 1.5;
// What is assumed of a Combine, whose size is not known until it has run.
constexpr double kCombineShrinkage = 16;

}  // namespace

BuildSides::BuildSides(const BoundPipeline& pipeline) : steps_(pipeline.steps), bytes_(steps_.size()) {
  for (const StepId id : pipeline.order) {
    const BoundStep& step = steps_[id];
    if (const auto* read = std::get_if<ReadStep>(&step.work))
      bytes_[id] = static_cast<double>(read->table->weight());
    for (const StepId input : step.inputs) bytes_[id] += bytes_[input];
    if (std::holds_alternative<CombineStep>(step.work)) bytes_[id] /= kCombineShrinkage;
  }
}

bool BuildSides::streamsAdded(StepId join, std::size_t stage) const {
  const std::vector<StepId>& inputs = steps_[join].inputs;
  const std::vector<JoinStep::Stage>& stages = std::get<JoinStep>(steps_[join].work).stages;
  double joined = bytes_[inputs[0]];
  for (std::size_t earlier = 0; earlier < stage; ++earlier) joined += bytes_[inputs[stages[earlier].input]];
  return bytes_[inputs[stages[stage].input]] > std::max(kBytesWorthStreaming, kRatioWorthStreaming * joined);
}

}  // namespace tenon
