// Keeps a record of a window's unsaved work in the user's state folder, and offers back the records of
// editors that ended without closing. Each editor holds a lock beside its record for as long as it runs. It
// is the kernel's lock: QLockFile judges by a file's contents, which a kill or a full disk can leave
// unwritten.
#pragma once

#include <QCoreApplication>
#include <QThreadPool>
#include <QTimer>

#include "core/base/descriptor.hpp"
#include "ui/shell/main_window.hpp"

namespace tenon::ui {

QString recoveryFolder();

class Recovery {
  Q_DECLARE_TR_FUNCTIONS(Recovery)

 public:
  explicit Recovery(MainWindow& window);
  /// The work of a closed window was saved or given up. Qt also ends the event loop when the display is lost,
  /// and then the record stays.
  ~Recovery();

  /// Asks about each abandoned record, newest first, until one is restored. The rest wait for the next start.
  void offerAbandonedWork();

 private:
  void keep();
  /// Makes a restored record this window's own in one step, so that there is never a second copy, or none.
  void adopt(const QString& record);
  bool lock();
  void forget();
  void warn();
  /// True if the record was restored.
  bool offer(const QString& record);

  MainWindow& window_;
  QString record_;
  std::optional<platform::Descriptor> lock_;
  QTimer due_;
  QThreadPool writer_;  ///< A write waits for the disk, which a run may be keeping busy.
};

}  // namespace tenon::ui
