#include "ui/theme/question.hpp"

#include <QApplication>
#include <QPushButton>

namespace tenon::ui {

int ask(QWidget& window, const QString& text, const QString& detail, std::initializer_list<Answer> answers) {
  QMessageBox box(QMessageBox::NoIcon, QApplication::applicationDisplayName(), text + "\n\n" + detail,
                  QMessageBox::NoButton, &window);
  box.setObjectName("question");
  box.setTextFormat(Qt::PlainText);
  for (const Answer& answer : answers) {
    QPushButton* button = box.addButton(answer.button);
    if (!answer.caption.isEmpty()) button->setText(answer.caption);
  }
  box.setDefaultButton(answers.begin()->button);
  return box.exec();
}

}  // namespace tenon::ui
