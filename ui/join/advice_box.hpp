#pragma once

#include "ui/join/join_widgets.hpp"
#include "ui/join/stage_advice.hpp"

namespace tenon::ui {

/// One piece of advice on a tinted card, with a button for each remedy.
class AdviceBox : public QWidget {
 public:
  /// Refusals go to `note`. A compact one has its buttons under its words.
  AdviceBox(ProblemNote& note, bool compact);

  /// Its object name becomes `prefix`, a dot and the advice's name.
  void showAdvice(const QString& prefix, Advice advice);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  struct Row {
    QPushButton* widget;
  };

  Advice advice_;
  QLabel* title_;
  QLabel* text_;
  LineLabel* examples_;
  RowList<Row>* remedies_;
};

}  // namespace tenon::ui
