#include "ui/results/run_page.hpp"

#include <QAccessible>
#include <QClipboard>
#include <QDesktopServices>
#include <QDir>
#include <QGuiApplication>
#include <QHeaderView>
#include <QScrollArea>
#include <QScrollBar>
#include <QUrl>

#include "core/transforms/spec.hpp"
#include "ui/document/text.hpp"
#include "ui/results/figure_table.hpp"
#include "ui/results/run_steps_model.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

QTableView* makeStepsTable(const Runner& runner, QWidget* owner) {
  QTableView* table = makeFigureTable(new RunStepsModel(runner, owner), new FigureDelegate(owner));
  table->horizontalHeader()->setDefaultSectionSize(px(136));
  table->horizontalHeader()->setSectionResizeMode(RunStepsModel::kStep, QHeaderView::Stretch);
  QObject::connect(table->model(), &QAbstractItemModel::modelReset, table,
                   [table] { table->setVisible(table->model()->rowCount() > 0); });
  table->hide();
  return table;
}

}  // namespace

RunPage::RunPage(PipelineDocument& document, Runner& runner)
    : document_(document),
      runner_(runner),
      headline_(makeParagraph({}, TextStyle::Strong, Role::Text)),
      details_(makeParagraph({}, TextStyle::Body, Role::Text)),
      steps_(named(makeStepsTable(runner, this), "results.steps", tr("Rows and time of each step"))),
      log_(makeCodeView("results.log", tr("Log"))),
      copy_(named(new QPushButton(tr("Copy the command")), "results.copyCommand", tr("Copy the command"))),
      row_(makeRow(this, 16)) {
  headline_->setObjectName("results.headline");
  details_->setObjectName("results.outputs");
  details_->setTextFormat(Qt::RichText);
  details_->setTextInteractionFlags(Qt::TextBrowserInteraction);
  log_->setMaximumBlockCount(BeamJob::kMostLogLines);

  auto* summary = new QWidget;
  auto* column = makeColumn(summary, 4, 12);
  column->addWidget(headline_);
  column->addWidget(details_);
  column->addWidget(copy_, 0, Qt::AlignLeft);
  column->addStretch();
  auto* scroller = named(new QScrollArea, "results.summary", tr("Summary of the run"));
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setWidgetResizable(true);
  scroller->setWidget(summary);
  row_->addWidget(scroller, 1);
  row_->addWidget(steps_, 1);
  row_->addWidget(log_, 1);

  connect(copy_, &QPushButton::clicked, this,
          [this] { QGuiApplication::clipboard()->setText(runner_.record().log); });
  connect(&runner.beam(), &BeamJob::logged, this, [this](const QString& lines) {
    const int column = log_->horizontalScrollBar()->value();
    log_->appendPlainText(lines);
    log_->horizontalScrollBar()->setValue(column);
    log_->show();
  });
  connect(details_, &QLabel::linkActivated, this, &RunPage::openOutput);
  connect(&runner, &Runner::stateChanged, this, &RunPage::refresh);
  connect(&runner, &Runner::stateChanged, this, &RunPage::announceEnd);
  refresh();
}

QString RunPage::outputLine(std::size_t index) const {
  const RunRecord::Output& output = runner_.record().outputs[index];
  QString file = pathToQt(output.path);
  if (file.contains("://")) return tr("Beam wrote %1").arg(file.toHtmlEscaped());
  // An unsaved pipeline has no folder that the reader would know to start from.
  if (!document_.path().empty()) file = QDir(pathToQt(document_.folder())).relativeFilePath(file);
  const QString link = QString("<a href='%1'>%2</a>").arg(QString::number(index), file.toHtmlEscaped());
  if (runner_.record().beam) return tr("Beam wrote %1").arg(link);
  return tr("%1 wrote %2 to %3").arg(output.step.toHtmlEscaped(), rowsText(output.rowCount), link);
}

// A pipeline can name its output as it likes, and the desktop would run some kinds of file.
void RunPage::openOutput(const QString& link) const {
  const std::filesystem::path& path = runner_.record().outputs.at(link.toULongLong()).path;
  const bool isData = specForFile(path.string(), Category::Read) != nullptr;
  QDesktopServices::openUrl(QUrl::fromLocalFile(pathToQt(isData ? path : path.parent_path())));
}

void RunPage::announceEnd() {
  if (runner_.isRunning() || runner_.record().state == RunRecord::State::NotRun) return;
  QAccessibleAnnouncementEvent announcement(window(), runner_.headline());
  QAccessible::updateAccessibility(&announcement);
}

void RunPage::refresh() {
  const RunRecord& record = runner_.record();
  headline_->setText(runner_.headline());
  headline_->setForegroundRole(
      paletteRole(record.state == RunRecord::State::Failed ? Role::Error : Role::Text));
  QStringList lines;
  for (std::size_t index = 0; index < record.outputs.size(); ++index) lines.append(outputLine(index));
  for (const Diagnostic& diagnostic : record.diagnostics) {
    const QString words = wordsOf(diagnostic);
    lines.append(
        (diagnostic.step.empty() ? words : tr("%1: %2").arg(toQt(diagnostic.step), words)).toHtmlEscaped());
  }
  for (QString& line : lines) line = QString("<p style='margin: 0 0 %1px'>").arg(px(4)) + line + "</p>";
  details_->setText(lines.join(QString()));
  refreshLog();
}

void RunPage::refreshLog() {
  const RunRecord& record = runner_.record();
  const bool isCommand = record.beam == BeamRunner::Dataflow;
  copy_->setVisible(isCommand && !record.log.isEmpty());
  log_->setLineWrapMode(isCommand ? QPlainTextEdit::WidgetWidth : QPlainTextEdit::NoWrap);
  row_->setStretchFactor(log_, record.beam && !isCommand ? 2 : 1);
  if (record.beam && !isCommand && !runner_.isRunning()) return;
  log_->setPlainText(record.logTruncated ? record.log + '\n' + tr("(Later rows are not shown.)")
                                         : record.log);
  log_->setVisible(!record.log.isEmpty());
}

}  // namespace tenon::ui
