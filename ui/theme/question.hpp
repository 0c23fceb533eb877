#pragma once

#include <QMessageBox>
#include <initializer_list>

namespace tenon::ui {

/// How long the status bar shows what needs no answer.
inline constexpr int kNoticeMs = 10'000;

struct Answer {
  QMessageBox::StandardButton button;
  QString caption = {};  ///< Empty for the button's usual one.
};

/// Shows its texts as text, and returns the button that was pressed. Enter gives the first answer, and Esc
/// gives Cancel.
int ask(QWidget& window, const QString& text, const QString& detail, std::initializer_list<Answer> answers);

}  // namespace tenon::ui
