#pragma once

#include <QTableWidget>

#include "ui/jobs/live_results.hpp"

namespace tenon::ui {

/// Every problem, with its place and its fix. Choosing one selects its step.
class ProblemsPage : public QTableWidget {
  Q_OBJECT

 public:
  ProblemsPage(PipelineDocument& document, LiveResults& results);

  /// Goes round to the first after the last.
  void goToNext();

 Q_SIGNALS:
  void chosen(const tenon::ui::Problem& problem);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void refresh();
  void showProblem(int row, const Problem& problem);
  void goTo(int row);

  PipelineDocument& document_;
  LiveResults& results_;
  Problems shown_;
};

}  // namespace tenon::ui
