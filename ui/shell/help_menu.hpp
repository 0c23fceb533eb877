#pragma once

#include "ui/shell/menu_filler.hpp"

namespace tenon::ui {

void fillHelpMenu(const MenuFiller& menu);

}  // namespace tenon::ui
