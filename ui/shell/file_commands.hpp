// The File menu's work: the dialogs around opening and saving, and the care that no work is dropped unasked.
#pragma once

#include <QCoreApplication>
#include <QMainWindow>
#include <functional>

#include "ui/document/pipeline_document.hpp"
#include "ui/shell/file_watcher.hpp"

namespace tenon::ui {

/// Asks where to save a pipeline. Nothing if the person cancels.
std::optional<std::filesystem::path> choosePipelineFile(QWidget& parent, const QString& title,
                                                        const std::filesystem::path& proposal);

class FileCommands {
  Q_DECLARE_TR_FUNCTIONS(FileCommands)

 public:
  /// `isWriting` tells whether a run or an export of rows would be cut short.
  FileCommands(PipelineDocument& document, QMainWindow& window, std::function<bool()> isWriting)
      : document_(document), window_(window), isWriting_(std::move(isWriting)), watcher_(document, window) {}

  void startNew();
  void chooseAndOpen();
  void openExample();
  /// Opens the pipeline among `files`, if there is one, and adds the rest as sources.
  void open(const QStringList& files);
  void chooseDataFiles();
  /// These return false if the pipeline was not saved.
  bool save();
  bool saveAs();
  /// Asks what to do with unsaved edits and unfinished files. False means that they must stay open.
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
  std::function<bool()> isWriting_;
  FileWatcher watcher_;
};

}  // namespace tenon::ui
