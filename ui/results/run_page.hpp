#pragma once

#include <QLabel>
#include <QPlainTextEdit>

#include "ui/jobs/runner.hpp"

namespace tenon::ui {

/// How the last run went: its outputs or its errors, and the rows that it logged.
class RunPage : public QWidget {
  Q_OBJECT

 public:
  RunPage(PipelineDocument& document, Runner& runner);

 private:
  void refresh();

  PipelineDocument& document_;
  Runner& runner_;
  QLabel* headline_;
  QLabel* details_;
  QPlainTextEdit* log_;
};

}  // namespace tenon::ui
