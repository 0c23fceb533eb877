#pragma once

class QTableView;

namespace tenon::ui {

/// Rows 24 high with no grid, no row numbers and a quiet header; the selection is a tint that leaves colours
/// alone.
void applyTableLook(QTableView& view);

}  // namespace tenon::ui
