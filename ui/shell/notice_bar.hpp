#pragma once

#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

#include "ui/jobs/live_results.hpp"

namespace tenon::ui {

/// Across the top of the window: what the pipeline waits for, and the button that gives it.
class NoticeBar : public QWidget {
  Q_OBJECT

 public:
  NoticeBar(PipelineDocument& document, LiveResults& results);

  /// Asks, if the pipeline has code that waits for trust. Returns whether a run may go ahead.
  bool confirmRun();
  /// The same for code that only Beam runs, which the bar does not show.
  bool confirmRunOnBeam(const std::vector<CodePiece>& code);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void refresh();
  void install();

  PipelineDocument& document_;
  LiveResults& results_;
  QLabel* message_;
  QPlainTextEdit* code_;
  QPushButton* trust_;
  QPushButton* install_;
  std::vector<CodePiece> shown_;
  QString installFault_;
  bool isRendered_ = false;  ///< The note on that stays while an edit is being rendered.
  JobSlot installJob_;
};

}  // namespace tenon::ui
