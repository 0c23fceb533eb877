// The editor, at work until it is killed: `busy_editor PIPELINE FIRST_VERSION`.
// It restores what is offered, and then edits, saves and runs. Each line that it prints is a fact that the
// next start must bear out. Version N of the pipeline has the filter `id < N`.
#include <QApplication>
#include <QDir>
#include <QMessageBox>
#include <QPushButton>
#include <QRandomGenerator>
#include <QTimer>
#include <iostream>

#include "core/base/files.hpp"
#include "tests/ui/editor_driver.hpp"
#include "ui/document/text.hpp"
#include "ui/shell/recovery.hpp"
#include "ui/theme/theme.hpp"

namespace tenon::ui {
namespace {

void tell(const char* fact, const QByteArray& detail) {
  std::cout << std::string(fact) + ' ' + detail.toStdString() + '\n' << std::flush;
}

void agreeToAnyQuestion() {
  const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
  if (box == nullptr) return;
  for (QAbstractButton* button : box->buttons())
    if (box->buttonRole(button) == QMessageBox::AcceptRole) return QTest::mouseClick(button, Qt::LeftButton);
}

bool isRecorded(const QString& text) {
  return std::ranges::any_of(QDir(recoveryFolder()).entryInfoList({"*.work"}), [&](const QFileInfo& record) {
    return readFile(toPath(record.filePath())).value_or("").contains(text.toStdString());
  });
}

void work(EditorDriver& editor, int version) {
  const QByteArray number = QByteArray::number(version);
  tell("typing", number);
  editor.replaceText("inspector.keep", "");
  // All at once, as a paste would, so that every text is a version.
  QTest::sendKeyEvent(QTest::Click, QApplication::focusWidget(), Qt::Key_A, "id < " + QString(number), {});
  editor.settle();
  switch (QRandomGenerator(static_cast<quint32>(version)).bounded(3)) {
    case 0:
      editor.press(Qt::Key_S, Qt::ControlModifier);
      if (!editor.window.isWindowModified()) tell("safe", number);
      break;
    case 1: editor.press(Qt::Key_R, Qt::ControlModifier); break;
    default:
      if (!QTest::qWaitFor([&] { return isRecorded(editor.text()); }, 60'000))
        qFatal("The edit was not kept");
      tell("safe", number);
  }
}

}  // namespace
}  // namespace tenon::ui

int main(int argc, char** argv) {
  using namespace tenon::ui;
  const QApplication application(argc, argv);
  const QStringList arguments = QApplication::arguments();
  installLook();
  EditorDriver editor;
  Recovery recovery(editor.window);
  QTimer answering;
  QObject::connect(&answering, &QTimer::timeout, &answering, agreeToAnyQuestion);
  answering.start(5);

  editor.window.files().open({arguments.at(1)});
  recovery.offerAbandonedWork();
  tell("opened", editor.text().toUtf8().toHex());
  editor.settle();
  editor.clickNode("Few");
  for (int version = arguments.at(2).toInt();; ++version) work(editor, version);
}
