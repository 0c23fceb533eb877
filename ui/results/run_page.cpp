#include "ui/results/run_page.hpp"

#include <QDir>
#include <QScrollArea>

#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {

RunPage::RunPage(PipelineDocument& document, Runner& runner)
    : document_(document),
      runner_(runner),
      headline_(makeParagraph({}, TextStyle::Strong, Role::Text)),
      details_(makeParagraph({}, TextStyle::Body, Role::Text)),
      log_(named(new QPlainTextEdit, "results.log", tr("Logged rows"))) {
  headline_->setObjectName("results.headline");
  details_->setObjectName("results.outputs");
  details_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  log_->setReadOnly(true);
  log_->setLineWrapMode(QPlainTextEdit::NoWrap);
  log_->setFont(ui::font(TextStyle::Code));

  auto* summary = new QWidget;
  auto* column = makeColumn(summary, 4);
  column->addWidget(headline_);
  column->addWidget(details_);
  column->addStretch();
  auto* scroller = named(new QScrollArea, "results.summary", tr("Summary of the run"));
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setWidgetResizable(true);
  scroller->setWidget(summary);
  auto* row = makeRow(this, 16, 12);
  row->addWidget(scroller, 2);
  row->addWidget(log_, 3);
  connect(&runner, &Runner::stateChanged, this, &RunPage::refresh);
  refresh();
}

void RunPage::refresh() {
  const RunRecord& record = runner_.record();
  headline_->setText(runner_.headline());
  headline_->setForegroundRole(
      paletteRole(record.state == RunRecord::State::Failed ? Role::Error : Role::Text));
  const QDir folder(pathToQt(document_.folder()));
  QStringList lines;
  for (const RunRecord::Output& output : record.outputs) {
    // An unsaved pipeline has no folder that the reader would know to start from.
    const QString file =
        document_.path().empty() ? pathToQt(output.path) : folder.relativeFilePath(pathToQt(output.path));
    lines.append(tr("%1 wrote %2 to %3").arg(output.step, rowsText(output.rowCount), file));
  }
  for (const Diagnostic& diagnostic : record.diagnostics)
    lines.append(diagnostic.step.empty() ? wordsOf(diagnostic)
                                         : tr("%1: %2").arg(toQt(diagnostic.step), wordsOf(diagnostic)));
  details_->setText(lines.join('\n'));
  log_->setPlainText(record.logTruncated ? record.log + '\n' + tr("(Later rows are not shown.)")
                                         : record.log);
  log_->setVisible(!record.log.isEmpty());
}

}  // namespace tenon::ui
