#include "ui/results/columns_page.hpp"

#include <QHeaderView>
#include <QPainter>
#include <algorithm>

#include "ui/results/figure_table.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

constexpr int kHistogramWidth = 112;

class ProfileDelegate : public FigureDelegate {
 public:
  ProfileDelegate(ColumnsModel* model, const bool& stale)
      : FigureDelegate(model), model_(*model), stale_(stale) {}

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    if (index.column() != ColumnsModel::kHistogram) return FigureDelegate::sizeHint(option, index);
    return {px(kHistogramWidth + 2 * kFigurePadding), px(24)};
  }

 private:
  void paintContent(QPainter& painter, const QRect& area, const QModelIndex& index) const override {
    const ColumnProfile& profile = model_.profile(index.row());
    if (stale_) painter.setOpacity(0.45);
    if (index.column() == ColumnsModel::kHistogram) return paintBars(painter, area, profile.histogram);
    const Role typeRole = profile.textCause ? Role::Warning : Role::Muted;
    paintText(painter, area, index, index.column() == ColumnsModel::kType ? typeRole : Role::Text);
  }

  static void paintBars(QPainter& painter, const QRectF& area, const std::vector<std::uint64_t>& counts) {
    if (counts.empty()) return;
    const auto tallest = static_cast<double>(std::ranges::max(counts));
    QRectF bar(area.left(), 0, area.width() / static_cast<double>(counts.size()) - 1, 0);
    bar.setBottom(area.bottom() - px(4));
    for (const std::uint64_t count : counts) {
      // A single row still shows.
      bar.setTop(bar.bottom() -
                 (count == 0 ? 1 : std::max(2.0, px(16) * static_cast<double>(count) / tallest)));
      painter.fillRect(bar, count == 0 ? color(Role::Divider) : tint(Role::Accent, 0.75));
      bar.translate(bar.width() + 1, 0);
    }
  }

  const ColumnsModel& model_;
  const bool& stale_;
};

}  // namespace

ColumnsPage::ColumnsPage(PipelineDocument& document, LiveResults& results)
    : results_(results),
      model_(new ColumnsModel(this)),
      table_(named(makeFigureTable(model_, new ProfileDelegate(model_, stale_)), "results.columns",
                   tr("Columns"))),
      notice_(makeParagraph({}, TextStyle::Body)) {
  notice_->setObjectName("results.columns.notice");
  notice_->setAlignment(Qt::AlignCenter);
  notice_->setMargin(px(8));
  table_->horizontalHeader()->setStretchLastSection(true);
  auto* column = makeColumn(this, 0);
  column->addWidget(table_, 1);
  column->addWidget(notice_);
  results.track(job_);
  connect(&results, &LiveResults::restarted, this, &ColumnsPage::invalidate);
  connect(&document, &PipelineDocument::replaced, this, [this] { step_.clear(); });
  connect(&results, &LiveResults::viewChanged, this, [this] {
    if (results_.preview().name() != step_) invalidate();
  });
}

void ColumnsPage::showEvent(QShowEvent* /*event*/) {
  if (stale_) start();
}

void ColumnsPage::hideEvent(QHideEvent* /*event*/) { job_.abandon(); }

void ColumnsPage::invalidate() {
  stale_ = true;
  if (isVisible()) start();
}

void ColumnsPage::start() {
  if (std::exchange(step_, results_.preview().name()) != step_) model_->show({});
  const auto id = results_.previewId();
  if (!id) {
    model_->show({});
    showNotice(tr("Select a step to see its columns."));
    return job_.abandon();
  }
  showNotice(model_->rowCount() == 0 ? tr("Reading all rows…") : QString());
  job_.start([this, request = results_.request(), id = *id](const Job& job) mutable {
    request.stop = job.stop();
    job.deliver([this, profiles = results_.engine().profile(request, id)] { land(profiles); });
  });
}

void ColumnsPage::land(const Result<std::vector<ColumnProfile>>& profiles) {
  stale_ = !profiles;
  if (profiles) model_->show(*profiles);
  table_->resizeColumnsToContents();
  showNotice(profiles ? QString() : obstacleText(profiles.error(), step_));
}

void ColumnsPage::showNotice(const QString& notice) {
  notice_->setText(notice);
  notice_->setVisible(!notice.isEmpty());
  table_->setVisible(model_->rowCount() > 0);
  table_->viewport()->update();
}

}  // namespace tenon::ui
