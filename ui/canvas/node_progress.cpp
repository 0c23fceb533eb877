#include "ui/canvas/node_progress.hpp"

namespace tenon::ui {
namespace {

constexpr int kPatienceMs = 300;

}  // namespace

NodeProgress::NodeProgress(LiveResults& results, Runner& runner) : results_(results), runner_(runner) {
  patience_.setSingleShot(true);
  connect(&patience_, &QTimer::timeout, this, [this] {
    shown_ = true;
    announce();
  });
  connect(&results, &LiveResults::busyChanged, this, &NodeProgress::followWork);
  connect(&runner, &Runner::stateChanged, this, &NodeProgress::followWork);
  connect(&results, &LiveResults::figuresChanged, this, &NodeProgress::announce);
  connect(&runner, &Runner::figuresChanged, this, &NodeProgress::announce);
  connect(&runner, &Runner::progressed, this, &NodeProgress::advance);
  connect(&results, &LiveResults::progressed, this, [this](int percent) {
    if (!runner_.isRunning()) advance(percent);
  });
}

std::optional<std::uint64_t> NodeProgress::rowsSoFar(const std::string& step) const {
  if (!shown_) return std::nullopt;
  return runner_.isRunning() ? runner_.liveRows(step) : results_.liveRows(step);
}

void NodeProgress::followWork() {
  // Beam reports no progress.
  if (runner_.isRunning() ? !runner_.record().beam : results_.isCounting()) {
    if (!shown_ && !patience_.isActive()) patience_.start(kPatienceMs);
    return;
  }
  patience_.stop();
  percent_ = 0;
  if (std::exchange(shown_, false)) Q_EMIT changed();
}

void NodeProgress::advance(int percent) {
  if (std::exchange(percent_, percent) != percent) announce();
}

void NodeProgress::announce() {
  if (shown_) Q_EMIT changed();
}

}  // namespace tenon::ui
