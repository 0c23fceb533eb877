#include "ui/shell/file_commands.hpp"

#include <QFileDialog>
#include <QStandardPaths>
#include <QStatusBar>

#include "ui/document/data_files.hpp"
#include "ui/document/graph_gestures.hpp"
#include "ui/document/text.hpp"
#include "ui/shell/examples.hpp"
#include "ui/shell/typing.hpp"
#include "ui/theme/question.hpp"

namespace tenon::ui {
namespace {

QString pipelineFilter() { return FileCommands::tr("Beam YAML pipelines (*.yaml *.yml);;All files (*)"); }

}  // namespace

std::optional<std::filesystem::path> choosePipelineFile(QWidget& parent, const QString& title,
                                                        const std::filesystem::path& proposal) {
  QFileDialog dialog(&parent, title, pathToQt(proposal), pipelineFilter());
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix("yaml");
  if (dialog.exec() != QDialog::Accepted) return std::nullopt;
  return toPath(dialog.selectedFiles().constFirst());
}

bool FileCommands::report(const Outcome& outcome) {
  if (!outcome)
    ask(window_, toQt(outcome.error().message), toQt(outcome.error().remedy), {{QMessageBox::Ok}});
  return outcome.has_value();
}

bool FileCommands::mayDropDocument() {
  commitTyping(document_, window_);
  if (isWriting_() &&
      ask(window_, tr("Stop writing rows?"), tr("The files that are being written stay as they were before."),
          {{QMessageBox::Cancel}, {QMessageBox::Yes, tr("&Stop")}}) != QMessageBox::Yes)
    return false;
  if (!document_.isModified()) return true;
  const int answer = ask(
      window_, tr("Save the changes to %1?").arg(document_.displayName()), tr("They are lost if you do not."),
      {{QMessageBox::Save}, {QMessageBox::Discard, tr("&Discard")}, {QMessageBox::Cancel}});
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

void FileCommands::openExample() { open({examplesFolder() + "/shop/pipeline.yaml"}); }

bool FileCommands::openPipeline(const QString& file) {
  if (!isReadOnlyExample(file)) return report(document_.open(toPath(file)));
  const QString folder = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation) + "/Tenon";
  const auto copy = ownCopyOfExample(toPath(file), toPath(folder));
  if (!report(copy.and_then([this](const auto& path) { return document_.open(path); }))) return false;
  window_.statusBar()->showMessage(
      tr("This is your own copy of the example, in %1.").arg(pathToQt(document_.folder())), kNoticeMs);
  return true;
}

void FileCommands::open(const QStringList& files) {
  QStringList dataFiles = files;
  if (const auto pipeline = std::ranges::find_if(files, isPipelineFile); pipeline != files.end()) {
    if (!mayDropDocument() || !openPipeline(*pipeline)) return;
    dataFiles.removeOne(*pipeline);
  }
  if (!dataFiles.isEmpty()) report(GraphGestures(document_).addDataFiles(dataFiles));
}

void FileCommands::chooseDataFiles() {
  QStringList patterns;
  for (const TransformSpec& spec : transformSpecs())
    if (spec.category == Category::Read) patterns += filePatterns(spec);
  patterns.removeDuplicates();
  open(QFileDialog::getOpenFileNames(&window_, tr("Add data files"), pathToQt(document_.folder()),
                                     tr("Data files (%1);;All files (*)").arg(patterns.join(' '))));
}

bool FileCommands::save() {
  commitTyping(document_, window_);
  return document_.path().empty() ? saveAs() : saveTo(document_.path());
}

bool FileCommands::saveTo(const std::filesystem::path& path) {
  const Outcome saved = document_.save(path);
  if (saved || saved.error().code != kChangedOnDisk) return report(saved);
  const int answer =
      ask(window_, toQt(saved.error().message), tr("If you overwrite the file, those changes are lost."),
          {{QMessageBox::Cancel},
           {QMessageBox::Save, tr("Save &as…")},
           {QMessageBox::Discard, tr("&Overwrite")}});
  if (answer == QMessageBox::Discard) return report(document_.save(path, OutsideChanges::Overwrite));
  return answer == QMessageBox::Save && saveAs();
}

bool FileCommands::saveAs() {
  commitTyping(document_, window_);
  const auto proposal = document_.path().empty() ? document_.folder() / "pipeline.yaml" : document_.path();
  const auto target = choosePipelineFile(window_, tr("Save the pipeline"), proposal);
  return target && mayMoveTo(target->parent_path()) && saveTo(*target);
}

bool FileCommands::mayMoveTo(const std::filesystem::path& folder) {
  std::error_code missing;
  if (document_.graph().parsed || std::filesystem::equivalent(folder, document_.folder(), missing))
    return true;
  return ask(window_, tr("The YAML has an error, so Tenon cannot adjust its data paths to the new folder."),
             tr("Fix the error first, or save now and correct the relative paths yourself."),
             {{QMessageBox::Cancel}, {QMessageBox::Save, tr("&Save anyway")}}) == QMessageBox::Save;
}

}  // namespace tenon::ui
