#include "ui/shell/file_commands.hpp"

#include <QFileDialog>
#include <QMessageBox>

#include "ui/document/graph_gestures.hpp"
#include "ui/document/text.hpp"

namespace tenon::ui {
namespace {

QString pipelineFilter() { return FileCommands::tr("Beam YAML pipelines (*.yaml *.yml);;All files (*)"); }

int showMessage(QWidget& window, const QString& text, const QString& detail,
                QMessageBox::StandardButtons buttons) {
  QMessageBox box(QMessageBox::NoIcon, QApplication::applicationDisplayName(), text + "\n\n" + detail,
                  buttons, &window);
  box.setTextFormat(Qt::PlainText);
  box.setDefaultButton(QMessageBox::Save);
  return box.exec();
}

}  // namespace

void commitTyping(const QWidget& window) {
  QWidget* focused = window.focusWidget();
  if (qobject_cast<QLineEdit*>(focused) == nullptr) return;
  focused->clearFocus();
  if (focused->isVisible()) focused->setFocus();
}

bool FileCommands::report(const Outcome& outcome) {
  if (!outcome)
    showMessage(window_, toQt(outcome.error().message), toQt(outcome.error().remedy), QMessageBox::Ok);
  return outcome.has_value();
}

bool FileCommands::mayDropDocument() {
  commitTyping(window_);
  if (!document_.isModified()) return true;
  const int answer = showMessage(window_, tr("Save the changes to %1?").arg(document_.displayName()),
                                 tr("They are lost if you do not."),
                                 QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileCommands::startNew() {
  if (mayDropDocument()) document_.clear();
}

void FileCommands::chooseAndOpen() {
  const QString file = QFileDialog::getOpenFileName(&window_, tr("Open a pipeline"),
                                                    pathToQt(document_.folder()), pipelineFilter());
  if (!file.isEmpty()) open({file});
}

void FileCommands::openExample() {
  open({QCoreApplication::applicationDirPath() + "/../share/tenon/examples/shop/pipeline.yaml"});
}

void FileCommands::open(const QStringList& files) {
  QStringList dataFiles = files;
  if (const auto pipeline = std::ranges::find_if(files, isPipelineFile); pipeline != files.end()) {
    if (!mayDropDocument() || !report(document_.open(toPath(*pipeline)))) return;
    dataFiles.removeOne(*pipeline);
  }
  if (!dataFiles.isEmpty()) report(GraphGestures(document_).addDataFiles(dataFiles));
}

void FileCommands::chooseDataFiles() {
  QStringList patterns;
  for (const TransformSpec& spec : transformSpecs())
    for (const std::string& extension : spec.extensions)
      if (spec.category == Category::Read) patterns.append('*' + toQt(extension));
  open(QFileDialog::getOpenFileNames(&window_, tr("Add data files"), pathToQt(document_.folder()),
                                     tr("Data files (%1);;All files (*)").arg(patterns.join(' '))));
}

bool FileCommands::save() {
  commitTyping(window_);
  return document_.path().empty() ? saveAs() : report(document_.save(document_.path()));
}

bool FileCommands::saveAs() {
  commitTyping(window_);
  const auto proposal = document_.path().empty() ? document_.folder() / "pipeline.yaml" : document_.path();
  QFileDialog dialog(&window_, tr("Save the pipeline"), pathToQt(proposal), pipelineFilter());
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix("yaml");
  return dialog.exec() == QDialog::Accepted &&
         report(document_.save(toPath(dialog.selectedFiles().constFirst())));
}

}  // namespace tenon::ui
