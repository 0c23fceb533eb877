#pragma once

#include <QWidget>

#include "ui/jobs/runner.hpp"

namespace tenon::ui {

/// Asks before a run in which a Join gives more than 100 million rows. A run does not wait for the count: if
/// that comes later, the question does too.
class RunGuard : public QObject {
  Q_OBJECT

 public:
  RunGuard(PipelineDocument& document, LiveResults& results, Runner& runner, QWidget& window);

  void start();

 private:
  /// True if no Join is known to be that large, or the answer is yes.
  bool confirm();

  PipelineDocument& document_;
  LiveResults& results_;
  Runner& runner_;
  QWidget& window_;
  bool mayAsk_ = false;  ///< Of the run that is going on, whose text is still the document's.
};

}  // namespace tenon::ui
