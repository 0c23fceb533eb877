#pragma once

#include <QLabel>
#include <QStackedWidget>
#include <QTabBar>

#include "ui/jobs/runner.hpp"

namespace tenon::ui {

class ProblemsPage;
class RowsPage;

/// The tabs under the canvas.
class ResultsDock : public QWidget {
  Q_OBJECT

 public:
  ResultsDock(PipelineDocument& document, LiveResults& results, Runner& runner);

  /// Its tab comes ahead of Problems.
  void addPage(QWidget* page, const QString& title);
  void appendPage(QWidget* page, const QString& title) { insertPage(pages_->count(), page, title); }
  void showPage(QWidget* page);
  /// Shows the current step's rows through `view`, which has a `part`, until the chip is clicked or another
  /// step is selected.
  void showPart(const RowView& view, const QString& chip);
  void goToNextProblem();
  bool isSavingRows() const;

 private:
  void insertPage(int index, QWidget* page, const QString& title);
  void refreshTitles();

  LiveResults& results_;
  QTabBar* tabs_;
  QLabel* caption_;
  QStackedWidget* pages_;
  RowsPage* rows_;
  ProblemsPage* problems_;
};

}  // namespace tenon::ui
