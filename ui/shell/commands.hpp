#pragma once

namespace tenon::ui {

class MainWindow;

/// Makes every action, with its shortcut, and puts it in the menus, the tool bar and the empty canvas.
void addCommands(MainWindow& window);

}  // namespace tenon::ui
