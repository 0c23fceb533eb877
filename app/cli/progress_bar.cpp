#include "app/cli/progress_bar.hpp"

#include <algorithm>
#include <iostream>
#include <string>

#include "core/base/standard_streams.hpp"

namespace tenon::cli {
namespace {

constexpr std::chrono::milliseconds kQuietStart{300};
constexpr std::chrono::milliseconds kBetweenDraws{80};
constexpr std::size_t kWidestBar = 40;

}  // namespace

ProgressBar::ProgressBar()
    : width_(platform::terminalWidth(platform::StandardStream::Error)),
      nextDraw_(std::chrono::steady_clock::now() + kQuietStart) {}

void ProgressBar::show(double share) {
  const std::scoped_lock lock(drawing_);
  const auto now = std::chrono::steady_clock::now();
  if (!width_ || now < nextDraw_) return;
  nextDraw_ = now + kBetweenDraws;
  const std::size_t cells = std::min(kWidestBar, *width_ / 2);
  const auto filled = static_cast<std::size_t>(share * static_cast<double>(cells));
  std::cerr << "\r[" + std::string(filled, '#') + std::string(cells - filled, '.') + "] " +
                   std::to_string(static_cast<int>(share * 100)) + "%\033[K";
  isDrawn_ = true;
}

void ProgressBar::clear() {
  const std::scoped_lock lock(drawing_);
  if (isDrawn_) std::cerr << "\r\033[K";
  isDrawn_ = false;
}

}  // namespace tenon::cli
