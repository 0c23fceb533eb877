// The pipelines last opened or saved, listed in the File menu and on the empty canvas. The list lives in the
// settings, which all running editors share.
#pragma once

#include <QCoreApplication>
#include <QMenu>

#include "ui/shell/main_window.hpp"

namespace tenon::ui {

class RecentFiles : public QObject {
  Q_OBJECT

 public:
  /// The window owns it.
  explicit RecentFiles(MainWindow& window);

 private:
  void noteCurrent();
  void fillMenu();
  void fillCard();
  void openSoon(const QString& file);

  MainWindow& window_;
  QMenu* menu_;
  QWidget* card_ = nullptr;
};

}  // namespace tenon::ui
