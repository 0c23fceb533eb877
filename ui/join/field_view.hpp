#pragma once

#include <QTableView>

namespace tenon::ui {

/// A table whose rows ask to move when they are dragged, or on Alt+Up and Alt+Down.
class FieldView : public QTableView {
  Q_OBJECT

 public:
  FieldView();

 Q_SIGNALS:
  void rowDropped(int row, int target);
  /// -1 or 1.
  void rowNudged(int row, int direction);

 protected:
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  int held_ = -1;
  int target_ = -1;
};

}  // namespace tenon::ui
