#pragma once

#include <QTableWidget>

#include "ui/jobs/live_results.hpp"

namespace tenon::ui {

/// Every problem, with its place and its fix, and then the differences from Beam in a group that starts
/// closed. Choosing one selects its step.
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
  struct Row {
    enum class Kind : std::uint8_t { Problem, BeamHeading, BeamRemark };
    Kind kind = Kind::Problem;
    Problem problem = {};
    QString words;
    QString fixTitle = {};
    bool isPressing = true;  ///< False for a difference that only other data would bring about.
  };

  std::vector<Row> wantedRows() const;
  void refresh();
  void showHeading(int row, const QString& words);
  void showProblem(int row, const Row& shown);
  void fix(int row);
  void goTo(int row);

  PipelineDocument& document_;
  LiveResults& results_;
  std::vector<Row> shown_;
  bool isBeamOpen_ = false;
};

}  // namespace tenon::ui
