#include "ui/shell/recovery.hpp"

#include <QDataStream>
#include <QDateTime>
#include <QDir>
#include <QStandardPaths>
#include <QStatusBar>
#include <QUuid>

#include "core/base/files.hpp"
#include "ui/document/text.hpp"
#include "ui/theme/question.hpp"

namespace tenon::ui {
namespace {

constexpr auto kRecordFormat = QDataStream::Qt_6_0;
constexpr auto kOwnerOnly = QFile::ReadOwner | QFile::WriteOwner;

bool writeRecord(const QString& record, const UnsavedWork& work) {
  QByteArray bytes;
  QDataStream stream(&bytes, QIODevice::WriteOnly);
  stream.setVersion(kRecordFormat);
  stream << work.path << work.folder << work.text << work.fileDigest;
  return writeFile(toPath(record), bytes.toStdString()) && QFile::setPermissions(record, kOwnerOnly);
}

std::optional<UnsavedWork> readRecord(const QString& record) {
  QDataStream stream(QByteArray::fromStdString(readFile(toPath(record)).value_or("")));
  stream.setVersion(kRecordFormat);
  UnsavedWork work;
  stream >> work.path >> work.folder >> work.text >> work.fileDigest;
  return stream.status() == QDataStream::Ok ? std::optional(work) : std::nullopt;
}

/// A lock is stale when its process is gone, never by its age.
bool takeLock(QLockFile& lock) {
  lock.setStaleLockTime(0);
  return lock.isLocked() || lock.tryLock();
}

}  // namespace

QString recoveryFolder() {
  return QStandardPaths::writableLocation(QStandardPaths::GenericStateLocation) + "/Tenon/recovery";
}

Recovery::Recovery(MainWindow& window)
    : window_(window),
      record_(recoveryFolder() + '/' + QUuid::createUuid().toString(QUuid::Id128) + ".work"),
      lock_(record_ + ".lock") {
  due_.setSingleShot(true);
  due_.setInterval(250);
  writer_.setMaxThreadCount(1);
  QObject::connect(&due_, &QTimer::timeout, &window, [this] { keep(); });
  const auto keepSoon = [this] {
    if (!due_.isActive()) due_.start();
  };
  QObject::connect(&window.document(), &PipelineDocument::changed, &due_, keepSoon);
  QObject::connect(&window.document().undoStack(), &QUndoStack::cleanChanged, &due_, keepSoon);
}

Recovery::~Recovery() {
  if (window_.isVisible()) {
    window_.document().collectTyping();
    keep();
  } else {
    forget();
  }
}

void Recovery::keep() {
  if (!window_.document().isModified()) return forget();
  if (!QDir().mkpath(recoveryFolder()) ||
      !QFile::setPermissions(recoveryFolder(), kOwnerOnly | QFile::ExeOwner) || !takeLock(lock_))
    return warn();
  writer_.clear();
  writer_.start([this, work = window_.document().unsavedWork()] {
    if (!writeRecord(record_, work))
      QMetaObject::invokeMethod(&due_, [this] { warn(); }, Qt::QueuedConnection);
  });
}

void Recovery::forget() {
  writer_.clear();
  writer_.waitForDone();
  QFile::remove(record_);
  lock_.unlock();
}

void Recovery::warn() {
  window_.statusBar()->showMessage(
      tr("Unsaved work would not survive a crash, because Tenon cannot write to %1.").arg(recoveryFolder()),
      kNoticeMs);
}

bool Recovery::keepAtOnce() {
  forget();
  keep();
  writer_.waitForDone();
  return !window_.document().isModified() || QFile::exists(record_);
}

void Recovery::offerAbandonedWork() {
  for (const QFileInfo& record : QDir(recoveryFolder()).entryInfoList({"*.work"}, QDir::Files, QDir::Time)) {
    QLockFile lock(record.filePath() + ".lock");
    if (takeLock(lock) && offer(record.filePath())) return;
  }
}

bool Recovery::offer(const QString& record) {
  const auto work = readRecord(record);
  if (!work) return false;
  const QString time = QLocale().toString(QFileInfo(record).lastModified(), QLocale::ShortFormat);
  const int answer =
      ask(window_, tr("Tenon stopped before your work was saved. Restore it?"),
          work->path.isEmpty() ? tr("A new pipeline in %1, last edited %2.").arg(work->folder, time)
                               : tr("%1, last edited %2.").arg(work->path, time),
          {{QMessageBox::Open, tr("&Restore")},
           {QMessageBox::Discard, tr("&Discard")},
           {QMessageBox::Cancel, tr("Ask &next time")}});
  FileCommands& files = window_.files();
  const bool restored = answer == QMessageBox::Open && files.mayDropDocument() &&
                        files.report(window_.document().restore(*work));
  if (answer == QMessageBox::Discard || (restored && keepAtOnce())) QFile::remove(record);
  return restored;
}

}  // namespace tenon::ui
