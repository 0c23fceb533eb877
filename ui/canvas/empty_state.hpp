#pragma once

#include <QLabel>

namespace tenon::ui {

/// What the canvas shows while it has no steps: how to begin, or why the text gives none.
class EmptyState : public QWidget {
  Q_OBJECT

 public:
  explicit EmptyState(QWidget* parent);

  /// Adds a button that triggers `action`.
  void offer(QAction* action);
  /// `obstacle` says why the text cannot be read; it is empty for a pipeline that merely has no steps.
  void explain(const QString& obstacle);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QLabel* title_;
  QLabel* detail_;
  QLayout* buttons_;
};

}  // namespace tenon::ui
