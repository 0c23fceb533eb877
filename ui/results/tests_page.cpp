#include "ui/results/tests_page.hpp"

#include <QToolButton>

#include "core/engine/test_capture.hpp"
#include "core/pipeline/expansion.hpp"
#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/icons.hpp"

namespace tenon::ui {
namespace {

QString detailsOf(const TestResult& result) {
  if (result.error) return obstacleText(*result.error, result.error->step);
  QStringList lines;
  const auto list = [&](const QString& heading, const char* mark, const std::vector<std::string>& rows) {
    if (!rows.empty()) lines.append(heading);
    for (const std::string& row : rows) lines.append(mark + toQt(row));
  };
  for (const RowMismatch& mismatch : result.mismatches) {
    const QString place =
        (mismatch.isInput ? TestsPage::tr("the input of %1") : TestsPage::tr("the output of %1"))
            .arg(toQt(mismatch.step));
    list(TestsPage::tr("Missing from %1:").arg(place), "  - ", mismatch.missing);
    list(TestsPage::tr("Extra in %1:").arg(place), "  + ", mismatch.extra);
    if (mismatch.isCutShort) lines.append(TestsPage::tr("There are more rows, which were not read."));
  }
  return lines.isEmpty() ? TestsPage::tr("The rows are as expected.") : lines.join('\n');
}

}  // namespace

TestsPage::TestsPage(PipelineDocument& document, LiveResults& results)
    : document_(document),
      results_(results),
      run_(new QAction(icon("run"), tr("Run all tests"), this)),
      save_(new QAction(icon("plus"), tr("Save this preview as a test"), this)),
      headline_(makeParagraph({}, TextStyle::Body)),
      list_(named(new QListWidget, "tests.list", tr("Tests"))),
      details_(makeCodeView("tests.details", tr("How the test went"))) {
  run_->setObjectName("runTestsAction");
  run_->setShortcut(tr("Ctrl+T"));
  save_->setObjectName("saveTestAction");
  headline_->setObjectName("tests.headline");
  list_->setFixedWidth(px(340));
  list_->setIconSize({px(16), px(16)});
  list_->setFrameShape(QFrame::NoFrame);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  details_->setFrameShape(QFrame::NoFrame);
  details_->setLineWrapMode(QPlainTextEdit::WidgetWidth);
  auto* heading = makeRow(nullptr, 8);
  for (const auto& [action, name] : {std::pair(run_, "tests.run"), std::pair(save_, "tests.save")}) {
    auto* button = named(new QToolButton, name, action->text());
    button->setDefaultAction(action);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setAutoRaise(true);
    heading->addWidget(button);
  }
  heading->addWidget(headline_, 1);
  auto* body = makeRow(nullptr, 12);
  body->addWidget(list_);
  body->addWidget(details_, 1);
  auto* column = makeColumn(this, 4, 8);
  column->addLayout(heading);
  column->addLayout(body, 1);

  results.track(job_);
  connect(run_, &QAction::triggered, this, &TestsPage::runAll);
  connect(save_, &QAction::triggered, this, &TestsPage::savePreview);
  connect(list_, &QListWidget::currentRowChanged, this, &TestsPage::showDetails);
  connect(&job_, &JobSlot::busyChanged, this, &TestsPage::refresh);
  connect(&results, &LiveResults::restarted, this, &TestsPage::forget);
  connect(&results, &LiveResults::previewChanged, this,
          [this] { save_->setEnabled(results_.preview().rows != nullptr && !results_.preview().stale); });
  save_->setEnabled(false);
  refresh();
}

void TestsPage::forget() {
  job_.abandon();
  outcomes_.clear();
  refusal_.clear();
  refresh();
}

void TestsPage::runAll() {
  document_.collectTyping();
  if (job_.isBusy()) return job_.abandon();
  forget();
  Q_EMIT started();
  job_.start([this, pending = results_.pendingRequest()](const Job& job) {
    const Request request = pending.resolve(job.stop());
    for (const TestSpec& test : listTests(*request.document).value_or(std::vector<TestSpec>()))
      job.deliver([this, result = runTest(results_.engine(), request, test)] {
        const bool isFirstFailure = !result.passed() && std::ranges::all_of(outcomes_, &TestResult::passed);
        outcomes_.push_back(result);
        refresh();
        if (isFirstFailure) list_->setCurrentRow(static_cast<int>(outcomes_.size()) - 1);
      });
  });
}

void TestsPage::savePreview() {
  document_.collectTyping();
  refusal_.clear();
  Q_EMIT started();
  job_.start([this, pending = results_.pendingRequest(), step = results_.preview().step,
              tag = results_.preview().tag](const Job& job) {
    const Request request = pending.resolve(job.stop());
    if (const auto id = shownDocument(request.document)->find(step))
      job.deliver([this, source = request.document,
                   edits = saveAsTest(results_.engine(), request, *id, tag)] { landSaved(source, edits); });
  });
}

void TestsPage::landSaved(const SharedDocument& source, const Edits& edits) {
  document_.collectTyping();
  const Outcome outcome = document_.edit(tr("Save a test"), [&](Draft& draft) {
    if (draft.document().text != source->text) refuse(tr("The pipeline changed meanwhile. Try again."));
    draft.apply(edits);
  });
  if (!outcome) refusal_ = wordsOf(outcome.error());
  refresh();
  list_->setCurrentRow(list_->count() - 1);
}

void TestsPage::refresh() {
  const auto tests = listTests(*results_.request().document);
  const int count = tests ? static_cast<int>(tests->size()) : 0;
  while (list_->count() > count) delete list_->item(list_->count() - 1);
  while (list_->count() < count) (new QListWidgetItem(list_))->setSizeHint({0, px(24)});
  for (int row = 0; row < count; ++row) {
    const QString name = toQt((*tests)[row].name);
    const bool hasRun = std::cmp_less(row, outcomes_.size());
    const bool passed = hasRun && outcomes_[row].passed();
    list_->item(row)->setText(!hasRun ? name : (passed ? tr("%1: passed") : tr("%1: failed")).arg(name));
    list_->item(row)->setIcon(!hasRun  ? icon("minus")
                              : passed ? icon("check", Role::Matched)
                                       : icon("error", Role::Error));
  }
  if (list_->currentRow() < 0) list_->setCurrentRow(0);

  const auto passedCount = std::ranges::count_if(outcomes_, &TestResult::passed);
  QString headline = tr("%1 of %2 passed.").arg(passedCount).arg(count);
  if (outcomes_.empty())
    headline = count == 0 ? tr("This pipeline has no tests.") : tr("Not run since the last change.");
  if (job_.isBusy()) headline = tr("Working…");
  if (!tests) headline = wordsOf(tests.error());
  headline_->setText(refusal_.isEmpty() ? headline : refusal_);
  run_->setText(job_.isBusy() ? tr("Stop the tests") : tr("Run all tests"));
  run_->setEnabled(count > 0 || job_.isBusy());
  showDetails();
}

void TestsPage::showDetails() {
  const auto row = static_cast<std::size_t>(list_->currentRow());
  details_->setPlainText(row < outcomes_.size() ? detailsOf(outcomes_[row]) : QString());
}

}  // namespace tenon::ui
