#pragma once

#include "ui/shell/menu_filler.hpp"

namespace tenon::ui {

void fillFileMenu(const MenuFiller& menu);

}  // namespace tenon::ui
