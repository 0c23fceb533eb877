#pragma once

#include <QTableWidget>
#include <QToolButton>

#include "ui/jobs/live_results.hpp"

namespace tenon::ui {

/// The start of the current step's file as it is on disk, with the lines that its options pass over dimmed.
/// It hides itself unless that step reads text.
class RawLines : public QWidget {
  Q_OBJECT

 public:
  RawLines(const PipelineDocument& document, const LiveResults& results, QWidget* parent);

 Q_SIGNALS:
  /// It was shown, hidden, opened or closed.
  void heightChanged();

 private:
  void refresh();
  void dimSkippedLines(const Step& step);

  const PipelineDocument& document_;
  const LiveResults& results_;
  QTableWidget* table_;
  std::vector<std::string> lines_;
};

}  // namespace tenon::ui
