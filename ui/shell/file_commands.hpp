// The File menu's work: the dialogs around opening and saving, and the care that no work is dropped unasked.
#pragma once

#include <QCoreApplication>
#include <QMainWindow>

#include "ui/document/pipeline_document.hpp"
#include "ui/shell/file_watcher.hpp"

namespace tenon::ui {

class FileCommands {
  Q_DECLARE_TR_FUNCTIONS(FileCommands)

 public:
  FileCommands(PipelineDocument& document, QMainWindow& window)
      : document_(document), window_(window), watcher_(document, window) {}

  void startNew();
  void chooseAndOpen();
  void openExample();
  /// Opens the pipeline among `files`, if there is one, and adds the rest as sources.
  void open(const QStringList& files);
  void chooseDataFiles();
  /// These return false if the pipeline was not saved.
  bool save();
  bool saveAs();
  /// Asks what to do with unsaved edits. False means that they must stay open.
  bool mayDropDocument();
  /// Shows a failure, and returns whether there was none.
  bool report(const Outcome& outcome);

 private:
  bool openPipeline(const QString& file);
  /// Asks first if the data paths cannot follow the pipeline there.
  bool mayMoveTo(const std::filesystem::path& folder);
  bool saveTo(const std::filesystem::path& path);

  PipelineDocument& document_;
  QMainWindow& window_;
  FileWatcher watcher_;
};

}  // namespace tenon::ui
