// The File menu's work: the dialogs around opening and saving, and the care that no work is dropped unasked.
#pragma once

#include <QCoreApplication>

#include "ui/document/pipeline_document.hpp"

namespace tenon::ui {

/// Makes a field that waits for Enter hand its text to the document now.
void commitTyping(const QWidget& window);

class FileCommands {
  Q_DECLARE_TR_FUNCTIONS(FileCommands)

 public:
  FileCommands(PipelineDocument& document, QWidget& window) : document_(document), window_(window) {}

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

 private:
  bool report(const Outcome& outcome);

  PipelineDocument& document_;
  QWidget& window_;
};

}  // namespace tenon::ui
