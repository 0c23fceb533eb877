#pragma once

#include <QString>

namespace tenon::ui {

/// "0.02 s", "12.3 s". Never zero.
QString secondsText(double seconds);

}  // namespace tenon::ui
