// Which side of a join is held in memory. Sizes are estimated from the sources' bytes, before anything runs.
#pragma once

#include "core/transforms/binder.hpp"

namespace tenon {

class BuildSides {
 public:
  explicit BuildSides(const BoundPipeline& pipeline);

  /// A stage streams the rows so far, and so keeps their order, unless the added input is both large and the
  /// larger.
  bool streamsAdded(StepId join, std::size_t stage) const;

  double bytesOf(StepId step) const { return bytes_[step]; }

 private:
  const std::vector<BoundStep>& steps_;
  std::vector<double> bytes_;
};

}  // namespace tenon
