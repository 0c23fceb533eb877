#pragma once

#include <QLabel>
#include <QLineEdit>

#include "ui/source/code_edit.hpp"

namespace tenon::ui {

/// Finds text in the editor as it is typed, whatever its case. It is hidden until it is opened.
class FindBar : public QWidget {
  Q_OBJECT

 public:
  explicit FindBar(CodeEdit& editor);

  /// Starts from the editor's selection, if there is one.
  void open();
  void dismiss();

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  enum class Direction : std::uint8_t { Here, Next, Previous };

  void markMatches();
  void goToMatch(Direction direction);
  void showCount();

  CodeEdit& editor_;
  QLineEdit* wanted_;
  QLabel* count_;
};

}  // namespace tenon::ui
