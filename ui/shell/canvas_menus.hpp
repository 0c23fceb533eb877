// The commands that act on the graph.
#pragma once

#include "ui/shell/menu_filler.hpp"

namespace tenon::ui {

void addCanvasEditCommands(const MenuFiller& menu);
void addCanvasViewCommands(const MenuFiller& menu);

}  // namespace tenon::ui
