// Carries the window's arrangement from one start to the next: its place and size, every splitter, every tick
// in the menus, such as the theme, and Beam's settings but for the bucket. Splitters and ticks are found by
// object name, so a new panel needs no code here.
#pragma once

namespace tenon::ui {

class MainWindow;

/// Call before the window is shown.
void restoreArrangement(MainWindow& window);
void rememberArrangement(MainWindow& window);

}  // namespace tenon::ui
