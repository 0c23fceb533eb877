// Saves pictures of the real window on the shop example, in both themes, into the folder that it is given.
#include <QAbstractButton>
#include <QApplication>
#include <QDir>
#include <QSignalSpy>
#include <QTest>

#include "ui/shell/main_window.hpp"
#include "ui/theme/theme.hpp"

int main(int argc, char** argv) {
  using namespace tenon::ui;
  const QApplication application(argc, argv);
  const QDir folder(QApplication::arguments().value(1));
  installLook();
  MainWindow window;
  window.resize(1440, 900);
  window.show();
  window.files().openExample();
  QSignalSpy settled(&window.results(), &LiveResults::busyChanged);
  while (window.results().isBusy())
    if (!settled.wait()) return 1;

  for (const auto& [theme, file] :
       {std::pair(ThemeChoice::Light, "editor.png"), std::pair(ThemeChoice::Dark, "editor-dark.png")}) {
    chooseTheme(theme);
    QTest::qWait(100);  // Nested layouts settle one level at each turn of the event loop.
    if (!window.grab().save(folder.filePath(file))) return 1;
  }

  chooseTheme(ThemeChoice::Light);
  window.resize(1280, 720);
  window.findChild<QAbstractButton*>("inspector.openEditor")->click();
  QTest::qWait(100);
  return window.grab().save(folder.filePath("join-editor.png")) ? 0 : 1;
}
