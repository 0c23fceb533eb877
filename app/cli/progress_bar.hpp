#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
#include <optional>

namespace tenon::cli {

/// One line on stderr, drawn only on a terminal and only once the work has taken a moment. One thread at a
/// time.
class ProgressBar {
 public:
  ProgressBar();
  void show(double share);
  /// Call it before printing anything else.
  void clear();

 private:
  std::optional<std::size_t> width_;
  std::chrono::steady_clock::time_point nextDraw_;
  std::mutex drawing_;  // What Python prints clears the bar, from any thread.
  bool isDrawn_ = false;
};

}  // namespace tenon::cli
