#include <QAction>
#include <QMessageBox>
#include <QTextDocumentFragment>
#include <QTimer>
#include <QWindow>

#include "tests/ui/editor_driver.hpp"

namespace tenon::ui {

class FilesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void savingUneditedTextChangesNoByte() {
    EditorDriver editor;
    const QByteArray bytes =
        "# 茶\r\npipeline:\r\n   transforms:\r\n   - {type: Create,  config: {elements: [1]}}  # one";
    editor.write("odd.yaml", bytes);
    editor.drop({"odd.yaml"});
    editor.clickNode("Create");
    QVERIFY(QFile::remove(editor.path("odd.yaml")));
    editor.press(Qt::Key_S, Qt::ControlModifier);
    QCOMPARE(editor.read("odd.yaml"), bytes);
  }

  void savingBrokenTextElsewhereAsksFirst() {
    for (const auto answer : {QMessageBox::Cancel, QMessageBox::Save}) {
      EditorDriver editor;
      editor.write("p.yaml", "pipeline: 'open\n");
      editor.drop({"p.yaml"});
      QVERIFY(QDir().mkpath(editor.path("deeper")));
      QTimer watch;
      connect(&watch, &QTimer::timeout, this, [answer] {
        if (const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget()))
          QTest::mouseClick(box->button(answer), Qt::LeftButton);
      });
      watch.start();
      editor.whenAskedForFile("deeper/copy.yaml");
      editor.press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
      QCOMPARE(QFile::exists(editor.path("deeper/copy.yaml")), answer == QMessageBox::Save);
    }
  }

  void savingElsewhereKeepsPathsPointingAtTheirFiles() {
    EditorDriver editor;
    editor.openExample("employees");
    QVERIFY(QDir().mkpath(editor.path("deeper")));
    editor.whenAskedForFile("deeper/copy.yaml");
    editor.press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
    QVERIFY(editor.read("deeper/copy.yaml").contains("../employees.jsonl"));

    // Undo brings the old paths back, and with them the folder that they start from.
    editor.press(Qt::Key_Z, Qt::ControlModifier);
    QVERIFY(!editor.text().contains("../"));
    QVERIFY(editor.window.results().problems().empty());
    editor.press(Qt::Key_S, Qt::ControlModifier);
    QCOMPARE(editor.runCommandLine({"check", editor.path("deeper/copy.yaml")}).code, 0);
  }

  void namesStayTextInTheTitleAndInUndo() {
    EditorDriver editor;
    editor.write(
        "a[*].yaml",
        "pipeline:\n  transforms:\n  - {type: ReadFromCsv, name: '<b>R&D</b>', config: {path: a.csv}}\n");
    editor.drop({"a[*].yaml"});
    QVERIFY(editor.window.windowHandle()->title().startsWith("a[*].yaml"));
    editor.replaceText("inspector.path", "b.csv");
    const auto& undo = editor.find<QAction>("undoAction");
    QCOMPARE(undo.text(), "Undo Change <b>R&&D</b>");
    QCOMPARE(QTextDocumentFragment::fromHtml(undo.toolTip()).toPlainText(), "Undo Change <b>R&D</b>");
  }

  void asksBeforeDroppingUnsavedWork() {
    EditorDriver editor;
    editor.openExample("employees");
    editor.replaceText("inspector.name", "Still being typed");
    editor.whenAskedPress(QMessageBox::Cancel);
    editor.press(Qt::Key_N, Qt::ControlModifier);
    QVERIFY(editor.window.isWindowModified());

    editor.whenAskedPress(QMessageBox::Save);
    editor.press(Qt::Key_N, Qt::ControlModifier);
    QCOMPARE(editor.text(), "");
    QVERIFY(editor.find("canvas.empty").isVisible());
    QVERIFY(editor.read("pipeline.yaml").contains("name: Still being typed"));
  }
};

const bool kFilesTestAdded = addTopic<FilesTest>();

}  // namespace tenon::ui

#include "files_test.moc"
