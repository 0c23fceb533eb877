#pragma once

#include <QLabel>
#include <QPushButton>

#include "ui/jobs/live_results.hpp"

namespace tenon::ui {

/// The problems of one field, shown under it with the first fix on offer. It takes no room while there are
/// none.
class ProblemNote : public QWidget {
  Q_OBJECT

 public:
  ProblemNote(LiveResults& results, const QString& objectName);

  void showProblems(Problems problems);
  /// A refusal of what was just typed or chosen takes the place of the problems, until it is cleared by "".
  void showRefusal(const QString& reason);
  void showOutcome(const Outcome& outcome);
  /// A refusal of typed text stays, since that text is still in its field.
  void forgetOutcome();
  /// Does nothing if no fix is on offer.
  void applyFix();

 private:
  void refresh();

  LiveResults& results_;
  Problems problems_;
  QString refusal_;
  bool isOfGesture_ = false;
  QLabel* text_;
  QPushButton* fix_;
};

}  // namespace tenon::ui
