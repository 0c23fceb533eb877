#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

namespace tenon {

struct StepFigures {
  std::uint64_t rows = 0;
  std::chrono::nanoseconds time{};  ///< Added up over all threads.
};

/// By StepId; nothing for a step that does not run.
using RunFigures = std::vector<std::optional<StepFigures>>;

}  // namespace tenon
