#include "ui/shell/status_bar.hpp"

#include "ui/jobs/figure_text.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

constexpr int kPatienceMs = 300;
constexpr int kRefusalShownMs = 8000;

}  // namespace

StatusBar::StatusBar(PipelineDocument& document, LiveResults& results, Runner& runner)
    : results_(results),
      runner_(runner),
      state_(makeLabel(tr("Up to date"), TextStyle::Small, Role::Muted)),
      progress_(named(new QProgressBar, "status.progress", tr("Progress"))) {
  named(this, "status", tr("Status"));
  setSizeGripEnabled(false);
  setFont(ui::font(TextStyle::Small));
  state_->setObjectName("status.state");
  state_->setIndent(px(10));
  progress_->setFixedSize(px(200), px(12));
  progress_->hide();
  addWidget(state_);
  addPermanentWidget(progress_);  // Any other would be drawn over a message.

  patience_.setSingleShot(true);
  patience_.setInterval(kPatienceMs);
  connect(&patience_, &QTimer::timeout, this, [this] {
    state_->setText(runner_.isRunning() ? runner_.headline() : tr("Reading the data…"));
    progress_->setVisible(runner_.isRunning() ? !runner_.record().beam : results_.isCounting());
  });
  connect(&results, &LiveResults::busyChanged, this, &StatusBar::refresh);
  connect(&runner, &Runner::stateChanged, this, &StatusBar::refresh);
  connect(&runner, &Runner::progressed, progress_, &QProgressBar::setValue);
  connect(&results, &LiveResults::progressed, this, [this](int percent) {
    if (!runner_.isRunning()) progress_->setValue(percent);
  });
  connect(&document, &PipelineDocument::refused, this,
          [this](const QString& reason) { showMessage(reason, kRefusalShownMs); });
  connect(&document, &PipelineDocument::changed, this, &QStatusBar::clearMessage);
  refresh();
}

void StatusBar::refresh() {
  if (results_.isBusy() || runner_.isRunning()) {
    if (!working_.isValid()) working_.start();
    if (!patience_.isActive()) patience_.start();
    return;
  }
  patience_.stop();
  progress_->hide();
  progress_->setValue(0);
  if (!working_.isValid()) return;
  state_->setText(tr("Up to date, %1").arg(secondsText(static_cast<double>(working_.elapsed()) / 1000)));
  working_.invalidate();
}

}  // namespace tenon::ui
