#pragma once

#include <QLabel>
#include <QTableView>

#include "ui/jobs/live_results.hpp"
#include "ui/results/columns_model.hpp"

namespace tenon::ui {

/// Figures on each column of the current step. They take a pass over all rows, so only a page on show works.
class ColumnsPage : public QWidget {
  Q_OBJECT

 public:
  ColumnsPage(PipelineDocument& document, LiveResults& results);

 protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  void invalidate();
  void start();
  void land(const Result<std::vector<ColumnProfile>>& profiles);
  void showNotice(const QString& notice);

  LiveResults& results_;
  ColumnsModel* model_;
  QTableView* table_;
  QLabel* notice_;
  std::string step_;
  bool stale_ = true;
  JobSlot job_;
};

}  // namespace tenon::ui
