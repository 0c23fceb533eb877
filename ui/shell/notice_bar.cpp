#include "ui/shell/notice_bar.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QPainter>
#include <QRegularExpression>

#include "core/pipeline/expansion.hpp"
#include "core/python/interpreter.hpp"
#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/icons.hpp"
#include "ui/theme/question.hpp"

namespace tenon::ui {
namespace {

QString listingOf(const std::vector<CodePiece>& pieces) {
  QStringList parts;
  for (const CodePiece& piece : pieces)
    parts.append("# " + toQt(piece.step) + (piece.file.empty() ? "" : ": " + pathToQt(piece.file)) + '\n' +
                 toQt(piece.text).trimmed());
  // These would change the order in which the code reads.
  return parts.join("\n\n").replace(QRegularExpression(R"([\x{202A}-\x{202E}\x{2066}-\x{2069}])"),
                                    QChar(QChar::ReplacementCharacter));
}

/// Null unless the file takes Jinja and that failed, so that the graph is not its result.
const Diagnostic* renderingFault(const SharedDocument& document) {
  const bool hasFailed = document && document->expansion && document->expansion->isByJinja &&
                         document->expansion->rendered.empty();
  if (!hasFailed) return nullptr;
  const auto fault = std::ranges::find_if(document->diagnostics, [](const Diagnostic& each) {
    return each.step.empty() && each.severity == Severity::Error;
  });
  return fault != document->diagnostics.end() ? &*fault : nullptr;
}

}  // namespace

NoticeBar::NoticeBar(PipelineDocument& document, LiveResults& results)
    : document_(document),
      results_(results),
      message_(makeParagraph({}, TextStyle::Body, Role::Text)),
      code_(makeCodeView("notice.code", tr("The code that waits for your trust"))),
      trust_(named(new QPushButton(tr("Trust this code")), "notice.trust", tr("Trust this code"))),
      install_(named(new QPushButton, "notice.install", tr("Install"))) {
  named(this, "notice", tr("Notice"));
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
  message_->setObjectName("notice.message");
  code_->setLineWrapMode(QPlainTextEdit::WidgetWidth);
  code_->setFrameShape(QFrame::NoFrame);
  code_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  auto* row = makeRow(nullptr, 8);
  row->addWidget(message_, 1);
  row->addWidget(trust_);
  row->addWidget(install_);
  auto* column = makeColumn(this, 8);
  column->setContentsMargins(px(36), px(8), px(12), px(8));
  column->addLayout(row);
  column->addWidget(code_);

  results.track(installJob_);
  connect(trust_, &QPushButton::clicked, this, [this] { results_.trust().trust(shown_); });
  connect(install_, &QPushButton::clicked, this, &NoticeBar::install);
  connect(&installJob_, &JobSlot::busyChanged, this, &NoticeBar::refresh);
  connect(&results, &LiveResults::reportsChanged, this, &NoticeBar::refresh);
  hide();
}

void NoticeBar::refresh() {
  shown_ = results_.hasProblem({}, kUntrusted) ? results_.trust().waiting() : std::vector<CodePiece>();
  const bool needsPython =
      shown_.empty() && (installJob_.isBusy() || results_.hasProblem({}, kPythonMissing));
  const SharedDocument& checked = results_.request().document;
  const Diagnostic* fault = renderingFault(checked);
  QString message;
  if (!shown_.empty())
    message =
        tr("This pipeline has Python code, which can do all that you can. Tenon runs none of it until you "
           "trust it.");
  else if (installJob_.isBusy())
    message = tr("Installing Python. You can go on working.");
  else if (needsPython && !installFault_.isEmpty())
    message = installFault_;
  else if (needsPython)
    message = tr("This pipeline needs %1. Tenon downloads it once, into %2.")
                  .arg(toQt(privatePython().title), pathToQt(cacheFolder()));
  else if (fault != nullptr && isReadOnly(*checked))
    message = obstacleText(*fault, {});
  else if (checked && (isReadOnly(*checked) || (isRendered_ && results_.isCounting())))
    message =
        tr("Jinja decides which steps this file has. The graph shows its result, read-only: edit the file as "
           "YAML.");
  isRendered_ = !message.isEmpty() && shown_.empty() && !needsPython;
  message_->setText(message);
  if (const QString listing = listingOf(shown_); listing != code_->toPlainText())
    code_->setPlainText(listing);
  code_->setFixedHeight(std::clamp(code_->blockCount(), 2, 7) * code_->fontMetrics().lineSpacing() + px(12));
  code_->setVisible(!shown_.empty());
  trust_->setVisible(!shown_.empty());
  install_->setText(installJob_.isBusy() ? tr("Cancel") : tr("Install"));
  install_->setAccessibleName(install_->text());
  install_->setVisible(needsPython);
  setVisible(!message.isEmpty());
}

void NoticeBar::install() {
  if (installJob_.isBusy()) return installJob_.abandon();
  installFault_.clear();
  installJob_.start([this](const Job& job) {
    try {
      Installer(job.stop(), [](std::string_view) {}).install(privatePython());
      job.deliver([this] { results_.refresh(); });
    } catch (const Failure& failure) {
      job.deliver([this, fault = wordsOf(failure.diagnostic)] { installFault_ = fault; });
    }
  });
}

bool NoticeBar::confirmRun() {
  if (shown_.empty()) return true;
  const std::vector<CodePiece> pieces = shown_;
  if (ask(*window(), tr("Trust this pipeline's code, and run it?"),
          tr("It is shown at the top of the window. It can read, change and send whatever you can."),
          {{QMessageBox::Cancel}, {QMessageBox::Yes, tr("Trust and run")}}) != QMessageBox::Yes)
    return false;
  results_.trust().trust(pieces);
  return true;
}

bool NoticeBar::confirmRunOnBeam(const std::vector<CodePiece>& code) {
  QDialog dialog(window());
  named(&dialog, "beamTrust", tr("Trust this pipeline on Beam?"))->setWindowTitle(dialog.accessibleName());
  QPlainTextEdit* listing = makeCodeView("beamTrust.code", tr("The code that waits for your trust"));
  listing->setLineWrapMode(QPlainTextEdit::WidgetWidth);
  listing->setPlainText(listingOf(code));
  auto* buttons = new QDialogButtonBox;
  QPushButton* cancel = named(buttons->addButton(QDialogButtonBox::Cancel), "beamTrust.cancel", tr("Cancel"));
  named(buttons->addButton(tr("Trust and run"), QDialogButtonBox::AcceptRole), "beamTrust.run",
        tr("Trust and run"))
      ->setAutoDefault(false);
  connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  auto* column = makeColumn(&dialog, 12, 16);
  column->addWidget(
      makeParagraph(tr("Only Beam runs these parts of the pipeline, so Tenon has not checked them. They can "
                       "run code, install packages and contact services, and so do all that you can."),
                    TextStyle::Body, Role::Text));
  column->addWidget(listing, 1);
  column->addWidget(buttons);
  cancel->setDefault(true);
  cancel->setFocus();
  dialog.resize(px(640), px(460));
  if (dialog.exec() != QDialog::Accepted) return false;
  results_.trust().trust(code);
  return true;
}

void NoticeBar::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.fillRect(rect(), tint(Role::Warning));
  painter.fillRect(0, height() - 1, width(), 1, color(Role::Divider));
  paintIcon(painter, QRectF(px(12), message_->geometry().center().y() - px(8), px(16), px(16)), "warning",
            color(Role::Warning));
}

}  // namespace tenon::ui
