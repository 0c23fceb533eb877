#pragma once

#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>

#include "core/engine/pipeline_tests.hpp"
#include "ui/jobs/live_results.hpp"

namespace tenon::ui {

/// The pipeline's `tests`, and how each went when last run.
class TestsPage : public QWidget {
  Q_OBJECT

 public:
  TestsPage(PipelineDocument& document, LiveResults& results);

  QAction* saveAction() const { return save_; }

 Q_SIGNALS:
  /// There will be something to see here.
  void started();

 private:
  void runAll();
  void savePreview();
  void landSaved(const SharedDocument& source, const Edits& edits);
  void forget();
  void refresh();
  void showDetails();

  PipelineDocument& document_;
  LiveResults& results_;
  QAction* run_;
  QAction* save_;
  QLabel* headline_;
  QListWidget* list_;
  QPlainTextEdit* details_;
  std::vector<TestResult> outcomes_;  ///< Of the first tests, as far as a run has come.
  QString refusal_;
  JobSlot job_;
};

}  // namespace tenon::ui
