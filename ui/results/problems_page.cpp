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

/// It spans the row, so its width must not count towards the first column's.
class HeadingBar : public QWidget {
 public:
  QSize sizeHint() const override { return {0, QWidget::sizeHint().height()}; }
};

QString summaryOf(const std::vector<BeamRemark>& remarks) {
  int refused = 0;
  int dealtWith = 0;
  int inData = 0;
  for (const BeamRemark& remark : remarks) {
    ++(remark.problem.isError() ? refused : dealtWith);
    if (remark.showsInData && !remark.problem.isError()) ++inData;
  }
  QString summary;
  if (dealtWith > 0)
    summary = ProblemsPage::tr("%n difference(s) that Export deals with", nullptr, dealtWith);
  if (inData > 0) summary = ProblemsPage::tr("%1; %n would show in this data", nullptr, inData).arg(summary);
  return refused > 0 ? ProblemsPage::tr("Export refuses this pipeline as it is. %1").arg(summary).trimmed()
                     : summary;
}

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
  connect(&results.beam(), &BeamReview::changed, this, &ProblemsPage::refresh);
}

std::vector<ProblemsPage::Row> ProblemsPage::wantedRows() const {
  std::vector<Row> rows;
  for (const Problem& problem : results_.problems())
    rows.push_back({Row::Kind::Problem, problem, wordsOf(problem.diagnostic),
                    problem.diagnostic.fix ? toQt(problem.diagnostic.fix->title) : QString()});

  const std::vector<BeamRemark>& remarks = results_.beam().remarks();
  if (remarks.empty()) return rows;
  rows.push_back({.kind = Row::Kind::BeamHeading, .words = summaryOf(remarks)});
  if (!isBeamOpen_) return rows;
  for (const BeamRemark& remark : remarks) {
    const QString words = wordsOf(remark.problem.diagnostic);
    rows.push_back({Row::Kind::BeamRemark, remark.problem,
                    remark.showsInData ? tr("In this data: %1").arg(words) : words, remark.fixTitle,
                    remark.showsInData});
  }
  return rows;
}

void ProblemsPage::refresh() {
  const std::vector<Row> before = std::exchange(shown_, wantedRows());
  // A row that says the same stays as it is, so that a click or the focus on its button is not lost.
  const auto isSame = [](const Row& a, const Row& b) {
    return a.kind == b.kind && a.problem.line == b.problem.line &&
           a.problem.diagnostic.step == b.problem.diagnostic.step && a.words == b.words &&
           a.fixTitle == b.fixTitle;
  };
  setRowCount(static_cast<int>(shown_.size()));
  clearSpans();
  for (int row = 0; row < rowCount(); ++row) {
    const Row& shown = shown_[row];
    if (shown.kind == Row::Kind::BeamHeading) setSpan(row, 0, 1, kProblemColumnCount);
    if (std::cmp_less(row, before.size()) && isSame(before[row], shown)) continue;
    for (int column = 0; column < kProblemColumnCount; ++column) {
      removeCellWidget(row, column);
      delete takeItem(row, column);
    }
    if (shown.kind == Row::Kind::BeamHeading)
      showHeading(row, shown.words);
    else
      showProblem(row, shown);
  }
}

void ProblemsPage::showHeading(int row, const QString& words) {
  QToolButton* toggle = makeDisclosure("results.problems.beam", "Beam");
  toggle->setFont(ui::font(TextStyle::Strong));
  toggle->setAccessibleDescription(words);
  toggle->setChecked(isBeamOpen_);
  connect(toggle, &QToolButton::toggled, this, [this](bool isOpen) {
    isBeamOpen_ = isOpen;
    refresh();
  });
  auto* heading = new HeadingBar;
  auto* layout = makeRow(heading, 8, 4);
  layout->addWidget(toggle);
  layout->addWidget(makeLabel(words, TextStyle::Body, Role::Muted), 1);
  setCellWidget(row, 0, heading);
}

void ProblemsPage::showProblem(int row, const Row& shown) {
  const Diagnostic& diagnostic = shown.problem.diagnostic;
  const QIcon mark = shown.problem.isError() ? icon("error", Role::Error)
                     : shown.isPressing      ? icon("warning", Role::Warning)
                                             : icon("cloud");
  setItem(row, kStepColumn,
          new QTableWidgetItem(mark, diagnostic.step.empty() ? tr("Pipeline") : toQt(diagnostic.step)));
  item(row, kStepColumn)->setFont(ui::font(TextStyle::Strong));
  setItem(row, kWordsColumn, new QTableWidgetItem(shown.words));
  setItem(row, kPlaceColumn, new QTableWidgetItem(tr("line %1").arg(shown.problem.line)));
  if (shown.fixTitle.isEmpty()) return;

  auto* button = named(new QPushButton(plainCaption(shown.fixTitle)),
                       QString("results.problems.%1.fix").arg(row), shown.fixTitle);
  connect(button, &QPushButton::clicked, this, [this, row] { fix(row); });
  auto* cell = new QWidget;
  makeRow(cell, 0, 6)->addWidget(button);
  setCellWidget(row, kFixColumn, cell);
}

void ProblemsPage::fix(int row) {
  setFocus();  // The button is about to go.
  const Row shown = shown_.at(row);
  if (shown.kind == Row::Kind::BeamRemark)
    results_.beam().fix({.problem = shown.problem, .fixTitle = shown.fixTitle});
  else
    std::ignore = results_.applyFix(shown.problem);
}

void ProblemsPage::goTo(int row) {
  const Row shown = shown_.at(row);
  if (shown.kind == Row::Kind::BeamHeading) return;
  document_.select({shown.problem.diagnostic.step});
  Q_EMIT chosen(shown.problem);
}

void ProblemsPage::goToNext() {
  for (int step = 1; step <= rowCount(); ++step) {
    const int row = (currentRow() + step) % rowCount();
    if (shown_[row].kind == Row::Kind::BeamHeading) continue;
    selectRow(row);
    return goTo(row);
  }
}

void ProblemsPage::paintEvent(QPaintEvent* event) {
  QTableWidget::paintEvent(event);
  if (!results_.problems().empty() || rowCount() > 1) return;
  QPainter painter(viewport());
  paintLine(painter, viewport()->rect().adjusted(0, verticalHeader()->length(), 0, 0), tr("No problems."),
            font(), color(Role::Muted), Qt::AlignHCenter);
}

}  // namespace tenon::ui
