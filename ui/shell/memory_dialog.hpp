#pragma once

#include "ui/shell/main_window.hpp"

namespace tenon::ui {

/// Lets the person set the memory limit and the spill folder.
void openMemoryDialog(MainWindow* window);

}  // namespace tenon::ui
