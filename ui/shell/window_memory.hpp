// Carries the window's arrangement from one start to the next: its place and size, every splitter, and every
// tick in the menus, such as the theme. They are found by object name, so a new panel needs no code here.
#pragma once

#include <QMainWindow>

namespace tenon::ui {

/// Call before the window is shown.
void restoreArrangement(QMainWindow& window);
void rememberArrangement(const QMainWindow& window);

}  // namespace tenon::ui
