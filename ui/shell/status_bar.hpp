#pragma once

#include <QElapsedTimer>
#include <QLabel>
#include <QProgressBar>
#include <QStatusBar>
#include <QTimer>

#include "ui/jobs/runner.hpp"

namespace tenon::ui {

/// Says whether the figures on show are current, how far long work has got, and why a gesture was refused.
class StatusBar : public QStatusBar {
  Q_OBJECT

 public:
  StatusBar(PipelineDocument& document, LiveResults& results, Runner& runner);

 private:
  void refresh();

  LiveResults& results_;
  Runner& runner_;
  QLabel* state_;
  QProgressBar* progress_;
  QElapsedTimer working_;  ///< Valid while there is work.
  QTimer patience_;        ///< Work that ends before it fires never shows, so that typing causes no flicker.
};

}  // namespace tenon::ui
