#pragma once

#include <QLabel>
#include <QToolButton>

#include "ui/results/row_exports.hpp"
#include "ui/results/rows_grid.hpp"
#include "ui/results/view_tools.hpp"

namespace tenon::ui {

/// The current step's rows, or the reason that there are none.
class RowsPage : public QWidget {
  Q_OBJECT

 public:
  RowsPage(PipelineDocument& document, LiveResults& results);
  ~RowsPage() override;

  /// For the dock to place beside its tabs.
  ViewTools* tools() const { return tools_; }
  void addGridAction(QAction* action) { grid_->addAction(action); }
  bool isSaving() const { return exports_.isSaving(); }
  /// Which rows these are, and how many there are in all, or were before the last edit.
  QString caption() const;

 private:
  void addGridActions();
  QWidget* makeFooter();
  void refresh();
  void dismissMessage();
  void refreshFooter();
  void revealAppendedFields();
  QString notice() const;
  QString whyNoRows() const;
  /// The earliest step on the way to `step` that gives no rows.
  std::string stepThatLostTheRows(std::string step) const;
  void sortBy(int column, std::optional<Qt::SortOrder> order);
  void cycleSort(int column);
  void chooseFileAndSave();

  PipelineDocument& document_;
  LiveResults& results_;
  PagedRows rows_;
  RowExports exports_;
  ViewTools* tools_;
  RowsGrid* grid_;
  QLabel* notice_;
  QLabel* message_;
  QLabel* stretch_;
  QToolButton* earlier_;
  QToolButton* later_;
  QWidget* footer_;
  QLabel* standIn_;
  QAction* save_ = nullptr;
};

}  // namespace tenon::ui
