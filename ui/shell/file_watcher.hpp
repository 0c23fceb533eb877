// Follows what other programs do to the open pipeline's file. It goes by the file's contents, so Tenon's own
// saves and a mere change of date pass unnoticed.
#pragma once

#include <QCoreApplication>
#include <QFileSystemWatcher>
#include <QMainWindow>
#include <QTimer>

#include "ui/document/pipeline_document.hpp"

namespace tenon::ui {

class FileWatcher {
  Q_DECLARE_TR_FUNCTIONS(FileWatcher)

 public:
  FileWatcher(PipelineDocument& document, QMainWindow& window);

 private:
  void watch();
  void look();
  void takeChange();

  PipelineDocument& document_;
  QMainWindow& window_;
  QFileSystemWatcher watcher_;
  QTimer settling_;        ///< Lets the other program finish writing.
  QByteArray seenDigest_;  ///< The version last dealt with, so that nobody is asked twice.
};

}  // namespace tenon::ui
