#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QTextBlock>

#include "tests/ui/editor_driver.hpp"
#include "ui/canvas/step_palette.hpp"
#include "ui/inspector/inspector.hpp"
#include "ui/results/results_dock.hpp"
#include "ui/theme/theme.hpp"

namespace tenon::ui {

class InspectorTest : public QObject {
  Q_OBJECT

  static void filterTowns(EditorDriver& editor) {
    editor.write("towns.csv", "town name,people\nOslo,7\nRome,28\n");
    editor.drop({"towns.csv"});
    editor.addFromPalette("Filter");
  }

 private Q_SLOTS:
  void aJoinWidensAndEscReturns() {
    EditorDriver editor;
    editor.openExample("shop");
    const Panels& panels = editor.window.panels();
    const int narrow = panels.inspector->width();
    editor.clickNode("Order details");
    editor.press(Qt::Key_Return);
    QCOMPARE(panels.inspector->width(), editor.window.width());
    QVERIFY(panels.dock->isVisible() && !panels.canvas->isVisible() && !panels.palette->isVisible());
    editor.press(Qt::Key_Escape);
    QCOMPARE(panels.inspector->width(), narrow);
    QVERIFY(panels.canvas->hasFocus());

    editor.press(Qt::Key_Return);
    editor.window.document().select({"Orders"});
    QVERIFY(panels.canvas->isVisible());
  }

  void completesColumnsAndMethods() {
    EditorDriver editor;
    filterTowns(editor);
    editor.type("tow");
    editor.press(Qt::Key_Tab);
    editor.type(".starts");
    editor.press(Qt::Key_Return);
    editor.type("'R')");
    QCOMPARE(editor.find<QLineEdit>("inspector.keep").text(), "`town name`.startswith('R')");
    QCOMPARE(editor.gridColumn("people"), QStringList{"28"});

    editor.type(" and ");
    editor.press(Qt::Key_Space, Qt::ControlModifier);
    auto& list = editor.find<QListWidget>("completions");
    QVERIFY(editor.window.rect().contains(list.geometry()));
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(1)).center());
    QVERIFY2(editor.text().contains("and people"), qPrintable(editor.text()));
  }

  void anErrorShowsAsItIsTypedWithItsFix() {
    EditorDriver editor;
    filterTowns(editor);
    editor.type("poeple > 9");
    const auto& note = editor.find<QLabel>("inspector.keep.problem");
    QVERIFY2(note.text().contains("'poeple'"), qPrintable(note.text()));
    QCOMPARE(note.foregroundRole(), paletteRole(Role::Error));
    editor.click("inspector.keep.problem.fix");
    editor.settle();
    QCOMPARE(editor.find<QLineEdit>("inspector.keep").text(), "people > 9");
  }

  void noNewStepOpensWithAnError() {
    for (const TransformSpec& spec : transformSpecs()) {
      EditorDriver editor;
      editor.addFromPalette(QString::fromStdString(spec.type));
      int prompts = 0;
      for (const QLabel* label : editor.window.panels().inspector->findChildren<QLabel*>()) {
        if (!label->isVisible()) continue;
        QVERIFY2(label->foregroundRole() != paletteRole(Role::Error), qPrintable(label->text()));
        prompts += static_cast<int>(label->foregroundRole() == paletteRole(Role::Accent));
      }
      QVERIFY2(prompts > 0, spec.type.c_str());
    }
  }

  void locatesAMissingFileByARelativePath() {
    EditorDriver editor;
    QVERIFY(QDir(editor.path("")).mkdir("data"));
    editor.write("data/moved.csv", "n\n4\n");
    editor.write("p.yaml", "pipeline:\n  transforms:\n    - {type: ReadFromCsv, config: {path: gone.csv}}\n");
    editor.drop({"p.yaml"});
    editor.whenAskedForFile("data/moved.csv");
    editor.click("inspector.path.locate");
    editor.settle();
    QVERIFY2(editor.text().contains("{path: data/moved.csv}"), qPrintable(editor.text()));
    QCOMPARE(editor.gridColumn("n"), QStringList{"4"});
    QVERIFY(!editor.find("inspector.path.locate").isVisible());
  }

  void typesRowsOnSeveralLines() {
    EditorDriver editor;
    editor.addFromPalette("Create");
    const QString empty = editor.text();
    editor.type("- {id: 1}");
    editor.press(Qt::Key_Return);
    editor.type("- {id: 2");
    QVERIFY(editor.find("inspector.elements.problem").isVisible());
    editor.type("}");
    QCOMPARE(editor.gridColumn("id"), QStringList({"1", "2"}));
    editor.press(Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(editor.text(), empty);
    editor.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
    QCOMPARE(editor.find<QPlainTextEdit>("inspector.elements").toPlainText(), "- {id: 1}\n- {id: 2}");
  }

  void changingOneRowChangesOneLine() {
    EditorDriver editor;
    QByteArray bytes =
        "pipeline:\n  transforms:\n    - type: Create\n      config:\n        elements:\n"
        "          - {id: 0x1,  name: 'a'}  # first\n          - id: 2  # second\n            name: \"b\"\n";
    editor.write("p.yaml", bytes);
    editor.drop({"p.yaml"});
    editor.find("inspector.elements").setFocus();
    editor.press(Qt::Key_End, Qt::ControlModifier);
    editor.press(Qt::Key_Left);
    editor.type("c");
    QCOMPARE(editor.text(), bytes.replace("\"b\"", "\"bc\""));
  }

  void aBeamOnlyStepLeadsToItsYaml() {
    EditorDriver editor;
    editor.write("p.yaml", "pipeline:\n  transforms:\n    - type: ReadFromKafka\n      config: {topic: t}\n");
    editor.drop({"p.yaml"});
    editor.clickNode("ReadFromKafka");
    editor.click("inspector.toYaml");
    editor.settle();
    const auto& code = editor.find<QPlainTextEdit>("source.text");
    QVERIFY(code.hasFocus());
    QCOMPARE(code.textCursor().block().text(), "    - type: ReadFromKafka");
  }
};

const bool kInspectorTestAdded = addTopic<InspectorTest>();

}  // namespace tenon::ui

#include "inspector_test.moc"
