#pragma once

class QStyle;

namespace tenon::ui {

/// Set this property on the one button that is filled.
inline constexpr const char* kFilledProperty = "filled";

/// Fusion, flattened: no bevels, gradients or frames.
QStyle* makeStyle();

}  // namespace tenon::ui
