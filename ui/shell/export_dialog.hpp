#pragma once

#include <QCheckBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

#include "core/engine/beam_advisor.hpp"
#include "ui/jobs/live_results.hpp"
#include "ui/jobs/runner.hpp"
#include "ui/theme/theme.hpp"

namespace tenon::ui {

/// The pipeline as Beam should get it, beside what was changed and why. It must not outlive `engine`.
class ExportDialog : public QDialog {
  Q_OBJECT

 public:
  ExportDialog(const PipelineDocument& document, LiveResults& results, const BeamChoices& choices,
               QWidget& window);

 private:
  using Attempt = std::expected<Exported, Diagnostics>;

  QLayout* layOutSide();
  ExportOptions options() const;
  void startExport();
  void land(const Attempt& attempt);
  static QString changesAsHtml(const Exported& exported);
  void chooseFileAndSave();
  void say(const QString& words, Role role = Role::Muted);

  Engine& engine_;
  PendingRequest request_;
  std::filesystem::path pipelineFile_;
  QString text_;  ///< Exact, as a text view's own is not.

  QPlainTextEdit* yaml_;
  QCheckBox* withoutJava_;
  QLineEdit* bucket_;
  QLabel* headline_;
  QLabel* changes_;
  QLabel* status_;
  QPushButton* copy_;
  QPushButton* save_;
  JobSlot job_;
};

}  // namespace tenon::ui
