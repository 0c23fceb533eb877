#include "ui/jobs/data_watcher.hpp"

#include <QFileInfo>
#include <QSet>
#include <QTimeZone>

#include "ui/document/text.hpp"

namespace tenon::ui {
namespace {

constexpr int kQuietMs = 150;

QString nearestFolder(const QString& file) {
  QFileInfo folder(QFileInfo(file).absolutePath());
  while (!folder.isDir() && folder.path() != folder.filePath()) folder.setFile(folder.path());
  return folder.filePath();
}

}  // namespace

DataWatcher::DataWatcher() {
  pause_.setSingleShot(true);
  pause_.setInterval(kQuietMs);
  connect(&pause_, &QTimer::timeout, this, &DataWatcher::look);
  for (const auto signal : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
    connect(&system_, signal, this, [this] {
      if (!pause_.isActive()) pause_.start();
    });
}

DataWatcher::Stamp DataWatcher::stampOf(const QString& file) {
  const QFileInfo info(file);
  return {info.size(), info.metadataChangeTime(QTimeZone::UTC)};
}

void DataWatcher::watch(const QStringList& files, std::vector<InputFiles> patterns) {
  std::map<QString, Stamp> stamps;
  for (const QString& file : files) {
    const auto known = stamps_.find(file);
    stamps.emplace(file, known != stamps_.end() ? known->second : stampOf(file));
  }
  const bool sameFolders =
      std::ranges::equal(patterns_, patterns, {}, &InputFiles::folders, &InputFiles::folders);
  patterns_ = std::move(patterns);
  if (std::exchange(stamps_, stamps) != stamps || !sameFolders) renewWatches();
}

void DataWatcher::look() {
  bool differs = false;
  for (InputFiles& pattern : patterns_) {
    const InputFiles before = std::exchange(pattern, InputFiles({}, pattern.named.string()));
    differs = differs || before.files != pattern.files;
    for (const auto& file : pattern.files) stamps_.try_emplace(pathToQt(file));
  }
  renewWatches();
  for (auto& [file, stamp] : stamps_) {
    const Stamp now = stampOf(file);
    differs = std::exchange(stamp, now) != now || differs;
  }
  if (differs) pause_.start();
  if (std::exchange(unsettled_, differs) && !differs) Q_EMIT changed();
}

void DataWatcher::renewWatches() {
  if (const QStringList old = system_.files() + system_.directories(); !old.isEmpty())
    system_.removePaths(old);
  QSet<QString> paths;
  for (const auto& [file, stamp] : stamps_) {
    paths.insert(nearestFolder(file));
    if (QFileInfo::exists(file)) paths.insert(file);
  }
  for (const InputFiles& pattern : patterns_)
    for (const auto& folder : pattern.folders) paths.insert(nearestFolder(pathToQt(folder / "*")));
  if (!paths.isEmpty()) system_.addPaths(paths.values());
}

}  // namespace tenon::ui
