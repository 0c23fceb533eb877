#pragma once

#include "ui/shell/menu_filler.hpp"

namespace tenon::ui {

/// The places where Run can go, and the settings for Beam. It also asks before a run installs anything.
void fillRunOnMenu(const MenuFiller& menu);

/// Opens that menu, and says what is chosen in it.
QWidget* makeRunOnButton(MainWindow& window);

}  // namespace tenon::ui
