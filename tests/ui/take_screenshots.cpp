// Saves pictures of the real window into the folder that it is given: the shop example in both themes, and
// the tutorial, whose steps it follows with the mouse and the keys.
#include <QApplication>
#include <QDir>

#include "tests/ui/jobs_driver.hpp"
#include "ui/theme/theme.hpp"

namespace tenon::ui {
namespace {

void take(EditorDriver& editor, const QString& name) {
  editor.settle();
  QTest::qWait(300);  // Nested layouts settle one level at each turn of the event loop.
  if (!editor.window.grab().save(QDir(QApplication::arguments().value(1)).filePath(name + ".png")))
    qFatal("Cannot save the picture");
}

void showExample() {
  JoinDriver editor;
  editor.window.resize(1440, 900);
  editor.openExample("shop");
  take(editor, "editor");
  chooseTheme(ThemeChoice::Dark);
  take(editor, "editor-dark");
  chooseTheme(ThemeChoice::Light);
  editor.window.resize(1280, 720);
  editor.push("inspector.openEditor");
  take(editor, "join-editor");
}

void followTutorial() {
  JobsDriver editor;
  editor.copyExample("shop");
  editor.joinFiles("orders.csv", "customers.csv");
  take(editor, "tutorial-join");

  editor.push("inspector.openEditor");
  take(editor, "tutorial-misses");
  editor.push("inspector.stage.0.spaces.fix");
  editor.push("inspector.stage.0.case.fix");
  editor.push("inspector.back");

  editor.addTotals({"city"}, {"channel"});
  editor.replaceText("inspector.combine.0.name", "orders");
  editor.press(Qt::Key_Return);
  editor.select({"Totals"});
  editor.sortGridDown("orders");
  take(editor, "tutorial-totals");

  editor.addFromPalette("WriteToCsv");
  editor.replaceText("inspector.path", "cities.csv");
  editor.push("runButton");
  editor.showTab("Rows");
  editor.select({"Joined"});
  editor.press(Qt::Key_3, Qt::ControlModifier);
  take(editor, "tutorial-yaml");
}

}  // namespace
}  // namespace tenon::ui

int main(int argc, char** argv) {
  const QApplication application(argc, argv);
  tenon::ui::installLook();
  tenon::ui::showExample();
  tenon::ui::followTutorial();
}
