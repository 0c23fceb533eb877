#pragma once

#include <QTableView>

#include "ui/results/rows_model.hpp"

namespace tenon::ui {

/// Shows values exactly as they are, and makes visible what plain text hides: null, empty text, edge spaces.
class RowsGrid : public QTableView {
  Q_OBJECT

 public:
  RowsGrid();

  /// Stale rows are dimmed.
  void showRows(std::shared_ptr<const Preview> preview, bool stale);
  bool isStale() const { return stale_; }

 private:
  RowsModel* model_;
  bool stale_ = false;
};

}  // namespace tenon::ui
