#include "ui/shell/export_dialog.hpp"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QScrollArea>

#include "core/engine/export_file.hpp"
#include "ui/document/text.hpp"
#include "ui/shell/beam_fields.hpp"
#include "ui/shell/file_commands.hpp"
#include "ui/source/highlighter.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

QString joinedTexts(const std::vector<std::string>& texts, const char* separator) {
  QStringList parts;
  for (const std::string& text : texts) parts.append(toQt(text));
  return parts.join(separator);
}

QString exportParagraph(const QString& step, const QString& words, const QString& aside = {}) {
  QString html = "<p>";
  if (!step.isEmpty()) html += "<b>" + step.toHtmlEscaped() + "</b><br>";
  html += words.toHtmlEscaped();
  if (!aside.isEmpty())
    html += QString("<br><span style='color: %1'>%2</span>")
                .arg(color(Role::Muted).name(), aside.toHtmlEscaped());
  return html + "</p>";
}

}  // namespace

ExportDialog::ExportDialog(const PipelineDocument& document, LiveResults& results, const BeamChoices& choices,
                           QWidget& window)
    : QDialog(&window),
      engine_(results.engine()),
      request_(results.pendingRequest()),
      pipelineFile_(document.path()),
      yaml_(makeCodeView("export.yaml", tr("The exported YAML"))),
      withoutJava_(makeWithoutJavaBox("export.withoutJava", choices)),
      bucket_(makeBucketEdit("export.bucket", choices)),
      headline_(makeParagraph({}, TextStyle::Strong, Role::Text)),
      changes_(makeParagraph({}, TextStyle::Body, Role::Text)),
      status_(makeParagraph({})),
      copy_(named(new QPushButton(tr("&Copy")), "export.copy", tr("Copy"))),
      save_(named(new QPushButton(tr("&Save…")), "export.save", tr("Save"))) {
  named(this, "export", tr("Export for Beam"))->setWindowTitle(tr("Export for Beam"));
  new YamlHighlighter(yaml_->document());
  status_->setObjectName("export.status");
  status_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  auto* close = named(new QPushButton(tr("Close")), "export.close", tr("Close"));

  auto* body = makeRow(nullptr, 16);
  body->addWidget(yaml_, 2);
  body->addLayout(layOutSide(), 1);
  auto* buttons = makeRow(nullptr, 8);
  buttons->addWidget(status_, 1);
  for (QPushButton* button : {copy_, save_, close}) buttons->addWidget(button);
  auto* column = makeColumn(this, 12, 16);
  column->addLayout(body, 1);
  column->addLayout(buttons);
  save_->setDefault(true);
  resize(QSize(px(1120), px(720)).boundedTo(window.size() * 0.92));

  connect(withoutJava_, &QCheckBox::toggled, this, &ExportDialog::startExport);
  connect(bucket_, &QLineEdit::textEdited, this, &ExportDialog::startExport);
  connect(save_, &QPushButton::clicked, this, &ExportDialog::chooseFileAndSave);
  connect(close, &QPushButton::clicked, this, &QDialog::reject);
  connect(copy_, &QPushButton::clicked, this, [this] {
    QGuiApplication::clipboard()->setText(text_);
    say(tr("Copied. Relative paths start at %1.").arg(pathToQt(request_.written.folder)));
  });
  startExport();
}

QLayout* ExportDialog::layOutSide() {
  headline_->setObjectName("export.headline");
  changes_->setObjectName("export.changes");
  changes_->setTextFormat(Qt::RichText);
  changes_->setAlignment(Qt::AlignTop);
  changes_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  auto* scroller = named(new QScrollArea, "export.list", tr("What Export changed"));
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setWidgetResizable(true);
  scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroller->setWidget(changes_);

  auto* side = makeColumn(nullptr, 12);
  side->addWidget(headline_);
  side->addWidget(scroller, 1);
  side->addWidget(makeDivider());
  side->addLayout(explained(withoutJava_));
  side->addLayout(explained(bucket_));
  return side;
}

ExportOptions ExportDialog::options() const {
  return {.withoutJava = withoutJava_->isChecked(), .bucket = bucket_->text().trimmed().toStdString()};
}

void ExportDialog::startExport() {
  copy_->setEnabled(false);
  save_->setEnabled(false);
  say(tr("Exporting…"));
  job_.start([this, pending = request_, options = options()](const Job& job) {
    const Request request = pending.resolve(job.stop());
    job.deliver([this, attempt = BeamAdvisor(engine_).exportPipeline(request, options)] { land(attempt); });
  });
}

void ExportDialog::land(const Attempt& attempt) {
  text_ = attempt ? toQt(attempt->text) : QString();
  yaml_->setPlainText(text_);
  yaml_->setPlaceholderText(attempt ? QString() : tr("Nothing was exported."));
  copy_->setEnabled(attempt.has_value());
  save_->setEnabled(attempt.has_value());
  headline_->setForegroundRole(paletteRole(attempt ? Role::Text : Role::Error));
  say({});
  if (attempt) {
    headline_->setText(attempt->differences.empty() ? tr("Beam gives the same rows with no change.")
                                                    : tr("What it takes for Beam to give the same rows"));
    changes_->setText(changesAsHtml(*attempt));
    return;
  }
  headline_->setText(tr("This pipeline cannot be exported"));
  QString html;
  for (const Diagnostic& refusal : attempt.error())
    html += exportParagraph(toQt(refusal.step), wordsOf(refusal));
  changes_->setText(html);
}

QString ExportDialog::changesAsHtml(const Exported& exported) {
  QStringList needs;
  if (exported.needsJava) needs.append("Java");
  if (!exported.packages.empty()) needs.append(joinedTexts(exported.packages, ", "));
  QString html = needs.isEmpty()
                     ? QString()
                     : exportParagraph({}, tr("Besides Beam, it needs %1.").arg(needs.join(", ")));
  for (const ExportChange& change : changesOf(exported)) {
    const QString reasons = joinedTexts(change.reasons, " ");
    const QString steps = joinedTexts(change.steps, ", ");
    html += change.title.empty() ? exportParagraph(steps, reasons)
                                 : exportParagraph(steps, toQt(change.title), reasons);
  }
  return html;
}

void ExportDialog::chooseFileAndSave() {
  const std::string stem = pipelineFile_.empty() ? "pipeline" : pipelineFile_.stem().string();
  const auto file =
      choosePipelineFile(*this, tr("Save the export"), request_.written.folder / (stem + ".beam.yaml"));
  if (!file) return;
  say(tr("Saving…"));
  job_.start([this, pending = request_, options = options(), file = *file](const Job& job) {
    const Request request = pending.resolve(job.stop());
    job.deliver([this, file, saved = saveExport(engine_, request, options, pipelineFile_, file)] {
      if (saved)
        say(tr("Saved. Run it with: %1").arg(toQt(commandForExport(file))));
      else
        say(wordsOf(saved.error().front()), Role::Error);
    });
  });
}

void ExportDialog::say(const QString& words, Role role) {
  status_->setText(words);
  status_->setForegroundRole(paletteRole(role));
}

}  // namespace tenon::ui
