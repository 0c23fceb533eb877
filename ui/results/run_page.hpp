#pragma once

#include <QHBoxLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableView>

#include "ui/jobs/runner.hpp"

namespace tenon::ui {

/// How the last run went: its outputs or its errors, each step's figures, and the rows that it logged.
class RunPage : public QWidget {
  Q_OBJECT

 public:
  RunPage(PipelineDocument& document, Runner& runner);

 private:
  void refresh();
  void refreshLog();
  QString outputLine(std::size_t index) const;
  void openOutput(const QString& link) const;
  void announceEnd();

  PipelineDocument& document_;
  Runner& runner_;
  QLabel* headline_;
  QLabel* details_;
  QTableView* steps_;
  QPlainTextEdit* log_;
  QPushButton* copy_;
  QHBoxLayout* row_;
};

}  // namespace tenon::ui
