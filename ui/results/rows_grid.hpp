#pragma once

#include <QTableView>

#include "ui/results/rows_model.hpp"
#include "ui/results/tsv.hpp"

namespace tenon::ui {

/// Shows values exactly as they are, and makes visible what plain text hides: null, empty text, edge spaces.
/// While it has the keyboard, the shortcuts of its actions win over the window's.
class RowsGrid : public QTableView {
  Q_OBJECT

 public:
  explicit RowsGrid(PagedRows& rows);

  const PagedRows& rows() const { return rows_; }
  const RowsModel& rowsModel() const { return *model_; }
  std::optional<CellRange> selectedCells() const;
  /// From 0. Past the end it goes to the last row.
  void goToRow(std::uint64_t row);
  void scrollToLastColumn();

  /// Typing must not walk through millions of rows.
  void keyboardSearch(const QString& /*search*/) override {}

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

 private:
  void askForRowsInView();
  QAction* actionFor(const QKeyEvent& key) const;

  PagedRows& rows_;
  RowsModel* model_;
};

}  // namespace tenon::ui
