// Every command is an action in a menu, with an object name by which tool bars and tests find it.
#pragma once

#include <QMenu>
#include <functional>

#include "ui/shell/main_window.hpp"
#include "ui/theme/icons.hpp"

namespace tenon::ui {

struct Command {
  const char* name;
  QString text;
  QKeySequence keys = {};
  const char* iconName = nullptr;
};

class MenuFiller {
 public:
  MenuFiller(MainWindow& window, QMenu* menu) : window_(window), menu_(menu) {}

  MainWindow& window() const { return window_; }
  QMenu* menu() const { return menu_; }

  /// `work` is called on `target`, which must live as long as the window.
  template <class Target, class Work>
  QAction* add(const Command& command, Target* target, Work work) const {
    QAction* added =
        menu_->addAction(command.text, command.keys, &window_, [target, work] { std::invoke(work, target); });
    added->setObjectName(command.name);
    if (command.iconName != nullptr) added->setIcon(icon(command.iconName));
    return added;
  }

 private:
  MainWindow& window_;
  QMenu* menu_;
};

}  // namespace tenon::ui
