#pragma once

#include <QLabel>

#include "ui/jobs/live_results.hpp"
#include "ui/results/rows_grid.hpp"

namespace tenon::ui {

/// The current step's rows, or the reason that there are none.
class RowsPage : public QWidget {
  Q_OBJECT

 public:
  RowsPage(PipelineDocument& document, LiveResults& results);

  /// Which rows these are, and how many there are in all.
  QString caption() const;

 private:
  void refresh();
  QString notice() const;
  /// The earliest step on the way to `step` that gives no rows.
  std::string stepThatLostTheRows(std::string step) const;

  PipelineDocument& document_;
  LiveResults& results_;
  RowsGrid* grid_;
  QLabel* notice_;
};

}  // namespace tenon::ui
