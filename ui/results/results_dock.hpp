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

  void goToNextProblem();

 private:
  void addPage(QWidget* page, const QString& title);
  void showPage(QWidget* page);
  void refreshTitles();

  LiveResults& results_;
  QTabBar* tabs_;
  QLabel* caption_;
  QStackedWidget* pages_;
  RowsPage* rows_;
  ProblemsPage* problems_;
};

}  // namespace tenon::ui
