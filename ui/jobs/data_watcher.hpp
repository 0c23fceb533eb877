// The system's watch on a file ends when the file is replaced, and a missing file cannot have one. So folders
// are watched too, any event is only a reason to look, and what counts is whether a file looks different.
#pragma once

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>
#include <map>

#include "core/io/input_files.hpp"

namespace tenon::ui {

class DataWatcher : public QObject {
  Q_OBJECT

 public:
  DataWatcher();

  /// In place of those watched so far. Neither they nor their folders need exist.
  void watch(const QStringList& files, std::vector<InputFiles> patterns);

 Q_SIGNALS:
  /// A file changed, came or went, and all have been left alone for a moment since.
  void changed();

 private:
  struct Stamp {
    qint64 size = 0;
    QDateTime changeTime;
    bool operator==(const Stamp&) const = default;
  };

  static Stamp stampOf(const QString& file);
  void look();
  void renewWatches();

  std::map<QString, Stamp> stamps_;
  std::vector<InputFiles> patterns_;
  bool unsettled_ = false;
  QFileSystemWatcher system_;
  QTimer pause_;
};

}  // namespace tenon::ui
