#include "ui/results/problems_page.hpp"

#include <QHeaderView>
#include <QPainter>
#include <QPushButton>

#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/icons.hpp"
#include "ui/theme/table_look.hpp"

namespace tenon::ui {
namespace {

enum ProblemColumn : std::uint8_t {
  kStepColumn,
  kWordsColumn,
  kPlaceColumn,
  kFixColumn,
  kProblemColumnCount
};

}  // namespace

ProblemsPage::ProblemsPage(PipelineDocument& document, LiveResults& results)
    : QTableWidget(0, kProblemColumnCount), document_(document), results_(results) {
  named(this, "results.problems", tr("Problems"));
  applyTableLook(*this);
  setWordWrap(true);
  setEditTriggers(NoEditTriggers);
  setSelectionBehavior(SelectRows);
  setSelectionMode(SingleSelection);

  verticalHeader()->setMinimumSectionSize(px(44));
  verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
  horizontalHeader()->hide();
  horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
  horizontalHeader()->setSectionResizeMode(kWordsColumn, QHeaderView::Stretch);
  connect(this, &QTableWidget::cellClicked, this, &ProblemsPage::goTo);
  connect(this, &QTableWidget::cellActivated, this, &ProblemsPage::goTo);
  connect(&results, &LiveResults::reportsChanged, this, &ProblemsPage::refresh);
}

void ProblemsPage::refresh() {
  const Problems& problems = results_.problems();
  // A row that says the same stays as it is, so that a click or the focus on its button is not lost.
  const auto isSame = [](const Problem& a, const Problem& b) {
    return a.line == b.line && a.diagnostic.step == b.diagnostic.step &&
           wordsOf(a.diagnostic) == wordsOf(b.diagnostic) &&
           a.diagnostic.fix.has_value() == b.diagnostic.fix.has_value();
  };
  setRowCount(static_cast<int>(problems.size()));
  for (std::size_t row = 0; row < problems.size(); ++row)
    if (row >= shown_.size() || !isSame(shown_[row], problems[row]))
      showProblem(static_cast<int>(row), problems[row]);
  shown_ = problems;
}

void ProblemsPage::showProblem(int row, const Problem& problem) {
  const Diagnostic& diagnostic = problem.diagnostic;
  const QIcon mark = problem.isError() ? icon("error", Role::Error) : icon("warning", Role::Warning);
  setItem(row, kStepColumn,
          new QTableWidgetItem(mark, diagnostic.step.empty() ? tr("Pipeline") : toQt(diagnostic.step)));
  item(row, kStepColumn)->setFont(ui::font(TextStyle::Strong));
  setItem(row, kWordsColumn, new QTableWidgetItem(wordsOf(diagnostic)));
  setItem(row, kPlaceColumn, new QTableWidgetItem(tr("line %1").arg(problem.line)));
  removeCellWidget(row, kFixColumn);
  if (!diagnostic.fix) return;
  const QString title = toQt(diagnostic.fix->title);
  auto* fix = named(new QPushButton(plainCaption(title)), QString("results.problems.%1.fix").arg(row), title);
  connect(fix, &QPushButton::clicked, this, [this, row] {
    setFocus();  // The button is about to go.
    std::ignore = results_.applyFix(Problem(shown_.at(row)));
  });
  setCellWidget(row, kFixColumn, fix);
}

void ProblemsPage::goTo(int row) {
  const Problem problem = results_.problems().at(row);
  document_.select({problem.diagnostic.step});
  Q_EMIT chosen(problem);
}

void ProblemsPage::goToNext() {
  if (rowCount() == 0) return;
  selectRow((currentRow() + 1) % rowCount());
  goTo(currentRow());
}

void ProblemsPage::paintEvent(QPaintEvent* event) {
  QTableWidget::paintEvent(event);
  if (rowCount() > 0) return;
  QPainter painter(viewport());
  paintLine(painter, viewport()->rect(), tr("No problems."), font(), color(Role::Muted), Qt::AlignHCenter);
}

}  // namespace tenon::ui
