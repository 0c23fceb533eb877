#include "ui/shell/file_watcher.hpp"

#include <QApplication>
#include <QFileInfo>
#include <QStatusBar>

#include "ui/document/text.hpp"
#include "ui/shell/typing.hpp"
#include "ui/theme/question.hpp"

namespace tenon::ui {

FileWatcher::FileWatcher(PipelineDocument& document, QMainWindow& window)
    : document_(document), window_(window) {
  settling_.setSingleShot(true);
  settling_.setInterval(150);
  const auto lookSoon = [this] {
    if (!settling_.isActive()) settling_.start();
  };
  QObject::connect(&settling_, &QTimer::timeout, &watcher_, [this] { look(); });
  QObject::connect(&watcher_, &QFileSystemWatcher::fileChanged, &settling_, qOverload<>(&QTimer::start));
  QObject::connect(&watcher_, &QFileSystemWatcher::directoryChanged, &settling_, lookSoon);
  // Network folders send no notices.
  QObject::connect(qApp, &QApplication::applicationStateChanged, &settling_, lookSoon);
  QObject::connect(&document, &PipelineDocument::pathChanged, &watcher_, [this] {
    seenDigest_ = document_.knownDigest();
    watch();
  });
}

// A watch ends with its file, so the nearest folder is watched for the file's return.
void FileWatcher::watch() {
  if (const QStringList old = watcher_.files() + watcher_.directories(); !old.isEmpty())
    watcher_.removePaths(old);
  if (document_.path().empty()) return;
  auto folder = document_.path().parent_path();
  while (folder.has_relative_path() && !QFileInfo::exists(pathToQt(folder))) folder = folder.parent_path();
  watcher_.addPaths({pathToQt(document_.path()), pathToQt(folder)});
}

void FileWatcher::look() {
  if (document_.path().empty()) return;
  watch();
  const QByteArray digest = document_.digestOnDisk();
  if (digest == seenDigest_) return;
  // The text must not change under a dialog or a drag.
  if (QApplication::activeModalWidget() != nullptr || QApplication::mouseButtons() != Qt::NoButton)
    return settling_.start();
  seenDigest_ = digest;
  commitTyping(document_, window_);
  document_.undoStack().resetClean();
  if (digest.isEmpty())
    window_.statusBar()->showMessage(
        tr("%1 was moved or deleted. Save to keep it.").arg(document_.displayName()), kNoticeMs);
  else if (digest != document_.knownDigest() || !document_.hasOwnEdits())
    takeChange();
}

void FileWatcher::takeChange() {
  const QString name = document_.displayName();
  const bool wanted = !document_.hasOwnEdits() ||
                      ask(window_, tr("Another program has changed %1.").arg(name),
                          tr("You have unsaved edits. If you reload the file, Undo brings them back."),
                          {{QMessageBox::Cancel, tr("&Keep my edits")},
                           {QMessageBox::Open, tr("&Reload")}}) == QMessageBox::Open;
  if (!wanted) return;
  const Outcome reloaded = document_.reload();
  window_.statusBar()->showMessage(
      reloaded ? tr("%1 changed on disk and was reloaded.").arg(name) : wordsOf(reloaded.error()), kNoticeMs);
}

}  // namespace tenon::ui
