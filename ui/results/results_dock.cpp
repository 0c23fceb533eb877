#include "ui/results/results_dock.hpp"

#include "ui/results/columns_page.hpp"
#include "ui/results/problems_page.hpp"
#include "ui/results/rows_page.hpp"
#include "ui/results/run_page.hpp"
#include "ui/results/tests_page.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {

ResultsDock::ResultsDock(PipelineDocument& document, LiveResults& results, Runner& runner)
    : results_(results),
      tabs_(named(new QTabBar, "results.tabs", tr("Results"))),
      caption_(makeLabel({}, TextStyle::Small, Role::Muted)),
      pages_(new QStackedWidget),
      rows_(new RowsPage(document, results)),
      problems_(new ProblemsPage(document, results)) {
  named(this, "results", tr("Results"));
  setFocusProxy(tabs_);
  tabs_->setExpanding(false);
  tabs_->setUsesScrollButtons(false);
  caption_->setObjectName("results.caption");
  caption_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  caption_->setMinimumWidth(1);
  auto* run = new RunPage(document, runner);
  insertPage(0, rows_, tr("Rows"));
  insertPage(1, new ColumnsPage(document, results), tr("Columns"));
  insertPage(2, problems_, tr("Problems"));
  insertPage(3, run, tr("Last run"));
  auto* tests = new TestsPage(document, results);
  appendPage(tests, tr("Tests"));
  rows_->addGridAction(tests->saveAction());
  connect(tests, &TestsPage::started, this, [this, tests] { showPage(tests); });

  auto* heading = makeRow(nullptr, 12);
  heading->addWidget(tabs_);
  heading->addWidget(caption_, 1);
  heading->addWidget(rows_->tools());
  heading->addSpacing(px(8));
  auto* column = makeColumn(this, 0);
  column->addLayout(heading);
  column->addWidget(makeDivider());
  column->addWidget(pages_);

  connect(tabs_, &QTabBar::currentChanged, pages_, &QStackedWidget::setCurrentIndex);
  connect(pages_, &QStackedWidget::currentChanged, this, &ResultsDock::refreshTitles);
  connect(&results, &LiveResults::reportsChanged, this, &ResultsDock::refreshTitles);
  connect(&results, &LiveResults::previewChanged, this, &ResultsDock::refreshTitles);
  connect(&runner, &Runner::stateChanged, this, [this, run, &runner] {
    showPage(runner.record().state == RunRecord::State::NotRun ? rows_ : static_cast<QWidget*>(run));
  });
  connect(&document, &PipelineDocument::selectionChanged, this, [this, run] {
    if (pages_->currentWidget() == run) showPage(rows_);
  });
}

void ResultsDock::insertPage(int index, QWidget* page, const QString& title) {
  pages_->insertWidget(index, page);
  tabs_->insertTab(index, title);
}

bool ResultsDock::isSavingRows() const { return rows_->isSaving(); }

void ResultsDock::addPage(QWidget* page, const QString& title) {
  insertPage(pages_->indexOf(problems_), page, title);
}

void ResultsDock::showPart(const RowView& view, const QString& chip) {
  rows_->tools()->showPart(view, chip);
  showPage(rows_);
}

void ResultsDock::showPage(QWidget* page) { tabs_->setCurrentIndex(pages_->indexOf(page)); }

void ResultsDock::goToNextProblem() {
  showPage(problems_);
  problems_->goToNext();
}

void ResultsDock::refreshTitles() {
  const std::size_t count = results_.problems().size();
  tabs_->setTabText(pages_->indexOf(problems_), count == 0 ? tr("Problems") : tr("Problems (%1)").arg(count));
  rows_->tools()->setVisible(pages_->currentWidget() == rows_);
  caption_->setEnabled(results_.viewRowCount().has_value());
  caption_->setText(pages_->currentWidget() == rows_ ? rows_->caption() : QString());
}

}  // namespace tenon::ui
