#pragma once

#include <QString>
#include <cstdint>

namespace tenon::ui {

/// "1,234".
QString groupedNumber(std::uint64_t number);

/// "0.02 s", "12.3 s". Never zero.
QString secondsText(double seconds);

}  // namespace tenon::ui
