// A person's hands in the Join editor.
#pragma once

#include "tests/ui/editor_driver.hpp"

namespace tenon::ui {

class JoinDriver : public EditorDriver {
 public:
  /// Drops two files and the first's output on the second, which makes the Join "Joined".
  void joinFiles(const QString& first, const QString& second);
  /// Writes `a.csv` and `b.csv`, joins them and opens the Join editor.
  void openJoinOf(const QByteArray& a, const QByteArray& b);

  /// Scrolls the control into view, clicks it and waits for the results.
  void push(const QString& objectName);
  void showTab(const QString& startOfTitle);
  /// Presses Tab until the control has the keyboard.
  void tabTo(const QString& objectName);

  /// In the window's coordinates.
  QPoint columnPoint(int input, const QString& column);
  /// Of a row of the field table, by its first cell: "A.id", or "All of a".
  QPoint fieldPoint(const QString& field, int column = 0);
  void dragInWindow(QPoint from, QPoint to, const std::function<void()>& beforeLettingGo = {});
  void link(int input, const QString& column, int otherInput, const QString& otherColumn);
  void tickField(const QString& field);
  void renameField(const QString& field, const QString& name);

  /// A label's text, or else what a screen reader would say of the control.
  QString said(const QString& objectName);
  bool shows(const QString& objectName);
  /// Such as "A.cust = B.id".
  QStringList equalities();
  QString fieldNote(const QString& field);

 private:
  QModelIndex fieldCell(const QString& field, int column);
};

}  // namespace tenon::ui
