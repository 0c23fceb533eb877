#include "ui/join/run_guard.hpp"

#include <algorithm>

#include "ui/document/text.hpp"
#include "ui/theme/question.hpp"

namespace tenon::ui {
namespace {

constexpr std::uint64_t kMostRowsUnasked = 100'000'000;

}  // namespace

RunGuard::RunGuard(PipelineDocument& document, LiveResults& results, Runner& runner, QWidget& window)
    : QObject(&window), document_(document), results_(results), runner_(runner), window_(window) {
  connect(&results, &LiveResults::restarted, this, [this] { mayAsk_ = false; });
  const auto askLate = [this] {
    if (mayAsk_ && runner_.isRunning() && !confirm()) runner_.cancel();
  };
  connect(&results.joins(), &JoinFigures::changed, this, askLate, Qt::QueuedConnection);
}

void RunGuard::start() {
  mayAsk_ = true;
  if (confirm()) runner_.start();
}

bool RunGuard::confirm() {
  const auto sizeOf = [this](const Step& step) {
    const auto& insight = results_.joins().insight(step.name);
    return insight.stale ? 0 : insight.orEmpty().rows;
  };
  const auto& steps = document_.graph().steps;
  const auto largest = std::ranges::max_element(steps, {}, sizeOf);
  if (largest == steps.end() || sizeOf(*largest) <= kMostRowsUnasked) return true;
  mayAsk_ = false;
  return ask(window_, tr("%1 gives %2.").arg(toQt(largest->name), rowsText(sizeOf(*largest))),
             tr("A run may take long and fill the disk. The Join editor shows the keys that are to blame."),
             {{QMessageBox::Cancel}, {QMessageBox::Yes, tr("Run anyway")}}) == QMessageBox::Yes;
}

}  // namespace tenon::ui
