#pragma once

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QTimer>

#include "ui/jobs/live_results.hpp"

namespace tenon::ui {

/// The controls beside the tabs that choose which rows are in view. None of them changes the pipeline.
class ViewTools : public QWidget {
  Q_OBJECT

 public:
  explicit ViewTools(LiveResults& results);

  /// Shows `view`, under a chip that takes it away again.
  void showPart(const RowView& view, const QString& chip);

 Q_SIGNALS:
  /// From 0.
  void rowChosen(std::uint64_t row);

 private:
  void followView();
  void followOutputs();
  void applyFilter();
  void chooseRow();

  LiveResults& results_;
  QPushButton* chip_;
  QComboBox* output_;
  QLineEdit* filter_;
  QLineEdit* rowNumber_;
  QTimer typing_;
};

}  // namespace tenon::ui
