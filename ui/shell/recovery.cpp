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
constexpr auto kOwnerOnly = QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner;

bool writeRecord(const QString& record, const UnsavedWork& work) {
  QByteArray bytes;
  QDataStream stream(&bytes, QIODevice::WriteOnly);
  stream.setVersion(kRecordFormat);
  stream << work.path << work.folder << work.text << work.fileDigest;
  return writeFile(toPath(record), bytes.toStdString(), Readers::OwnerOnly).has_value();
}

std::optional<UnsavedWork> readRecord(const QString& record) {
  QDataStream stream(QByteArray::fromStdString(readFile(toPath(record)).value_or("")));
  stream.setVersion(kRecordFormat);
  UnsavedWork work;
  stream >> work.path >> work.folder >> work.text >> work.fileDigest;
  return stream.status() == QDataStream::Ok ? std::optional(work) : std::nullopt;
}

constexpr const char* kLockSuffix = ".lock";

/// Nothing while the record's editor runs.
std::optional<platform::Descriptor> lockRecord(const QString& record) {
  try {
    return platform::tryLock(toPath(record + kLockSuffix));
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

void removeRecord(const QString& record) {
  QFile::remove(record);
  QFile::remove(record + kLockSuffix);
}

/// An editor that is killed while it writes its first record leaves just a lock, or a part of the record.
void removeRemains() {
  platform::removeAbandonedScratch(toPath(recoveryFolder()));
  for (const QFileInfo& file :
       QDir(recoveryFolder()).entryInfoList({QString("*") + kLockSuffix}, QDir::Files)) {
    const QString record = file.dir().filePath(file.completeBaseName());
    if (const auto lock = lockRecord(record); lock && !QFile::exists(record)) removeRecord(record);
  }
}

bool isSaved(const UnsavedWork& work) {
  const auto saved = readFile(toPath(work.path));
  return saved && *saved == work.text.toStdString();
}

}  // namespace

QString recoveryFolder() {
  return QStandardPaths::writableLocation(QStandardPaths::GenericStateLocation) + "/Tenon/recovery";
}

Recovery::Recovery(MainWindow& window)
    : window_(window),
      record_(recoveryFolder() + '/' + QUuid::createUuid().toString(QUuid::Id128) + ".work") {
  due_.setSingleShot(true);
  due_.setInterval(250);
  writer_.setMaxThreadCount(1);
  QObject::connect(&due_, &QTimer::timeout, &window, [this] { keep(); });
  const auto keepSoon = [this] {
    if (!due_.isActive()) due_.start();
  };
  QObject::connect(&window.document(), &PipelineDocument::changed, &due_, keepSoon);
  // A record that outlived a save would offer older work than the file has.
  QObject::connect(&window.document().undoStack(), &QUndoStack::cleanChanged, &due_,
                   [this, keepSoon](bool isClean) { isClean ? forget() : keepSoon(); });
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
  if (!QDir().mkpath(recoveryFolder()) || !QFile::setPermissions(recoveryFolder(), kOwnerOnly) || !lock())
    return warn();
  writer_.clear();
  writer_.start([this, work = window_.document().unsavedWork()] {
    if (!writeRecord(record_, work))
      QMetaObject::invokeMethod(&due_, [this] { warn(); }, Qt::QueuedConnection);
  });
}

bool Recovery::lock() {
  if (!lock_)
    if (auto taken = lockRecord(record_)) lock_.emplace(*std::move(taken));
  return lock_.has_value();
}

void Recovery::forget() {
  writer_.clear();
  writer_.waitForDone();
  removeRecord(record_);
  lock_.reset();
}

void Recovery::warn() {
  window_.statusBar()->showMessage(
      tr("Unsaved work would not survive a crash, because Tenon cannot write to %1.").arg(recoveryFolder()),
      kNoticeMs);
}

void Recovery::adopt(const QString& record) {
  forget();
  if (lock() && QDir().rename(record, record_)) removeRecord(record);
  keep();
}

void Recovery::offerAbandonedWork() {
  removeRemains();
  for (const QFileInfo& record : QDir(recoveryFolder()).entryInfoList({"*.work"}, QDir::Files, QDir::Time))
    if (const auto held = lockRecord(record.filePath()); held && offer(record.filePath())) return;
}

bool Recovery::offer(const QString& record) {
  const auto work = readRecord(record);
  if (!work) return false;
  if (isSaved(*work)) {
    removeRecord(record);
    return false;
  }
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
  if (answer == QMessageBox::Discard) removeRecord(record);
  if (restored) adopt(record);
  return restored;
}

}  // namespace tenon::ui
