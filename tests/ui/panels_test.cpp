#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QStatusBar>
#include <QTabBar>

#include "tests/python/private_python.hpp"
#include "tests/ui/editor_driver.hpp"

namespace tenon::ui {

class PanelsTest : public QObject {
  Q_OBJECT

  static void openTab(EditorDriver& editor, const QString& title) {
    auto& tabs = editor.find<QTabBar>("results.tabs");
    for (int tab = 0; tab < tabs.count(); ++tab)
      if (tabs.tabText(tab) == title)
        QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(tab).center());
    editor.settle();
  }

  static constexpr const char* kNumbers =
      "pipeline:\n  type: chain\n  transforms:\n    - {type: ReadFromCsv, name: Rows, config: {path: "
      "n.csv}}\n";

 private Q_SLOTS:
  void initTestCase() { test::installPythonOrSkip(); }

  void anIncludedTemplateIsWatched() {
    EditorDriver editor;
    editor.write("p.yaml",
                 "pipeline:\n  source: {type: Create, config: {elements: {% include 'rows.txt' %}}}\n");
    editor.drop({"p.yaml"});
    const auto rowCount = [&] { return editor.window.results().rowCount("Create").value_or(0); };
    editor.write("rows.txt", "[1]");
    QTRY_COMPARE_WITH_TIMEOUT(rowCount(), 1U, 60'000);
    editor.write("rows.txt", "[1, 2]");
    QTRY_COMPARE_WITH_TIMEOUT(rowCount(), 2U, 60'000);
  }

  void aVariableIsSetInItsPanelAndItsTagStays() {
    EditorDriver editor;
    editor.write("n.csv", "n\n1\n5\n9\n");
    editor.write("p.yaml", QByteArray(kNumbers) +
                               "    - type: Filter\n      name: Kept\n      config:\n        language: "
                               "python\n        keep: n > {{ least }}\n");
    editor.drop({"p.yaml"});
    QVERIFY2(editor.node("Kept").face().status.contains("least"),
             qPrintable(editor.node("Kept").face().status));
    openTab(editor, "Variables");
    editor.replaceText("variables.0", "4");
    QCOMPARE(editor.node("Kept").face().status, "2 rows");
    QCOMPARE(editor.gridColumn("n"), (QStringList{"5", "9"}));
    editor.click("inspector.keep");
    editor.press(Qt::Key_End);
    editor.type(" + 1");
    QCOMPARE(editor.gridColumn("n"), QStringList{"9"});
    for (int count = 0; count < 4; ++count) editor.press(Qt::Key_Backspace);
    editor.replaceText("inspector.name", "Large");
    editor.press(Qt::Key_Return);
    QCOMPARE(editor.node("Large").face().status, "2 rows");
    editor.addFromPalette("WriteToCsv");
    editor.click("runButton");
    editor.settle();
    QCOMPARE(editor.read("output.csv"), "n\n5\n9\n");
    QVERIFY2(editor.text().contains("keep: n > {{ least }}\n"), qPrintable(editor.text()));
  }

  void controlBlocksShowTheirGraphReadOnly() {
    EditorDriver editor;
    editor.write("n.csv", "n\n1\n5\n9\n");
    const QByteArray text = QByteArray(kNumbers) +
                            "{% for i in range(count | int) %}\n    - type: Filter\n      name: Over{{ i }}\n"
                            "      config: {language: python, keep: n > {{ i * 4 }}}\n{% endfor %}\n"
                            "x-tenon:\n  version: 1\n  variables:\n    count: 2\n";
    editor.write("p.yaml", text);
    editor.drop({"p.yaml"});
    QCOMPARE(editor.node("Over1").face().status, "2 rows");
    QVERIFY(editor.find<QLabel>("notice.message").text().contains("read-only"));
    editor.clickNode("Over0");
    QVERIFY(!editor.find("inspector.keep").isEnabled());
    editor.press(Qt::Key_Delete);
    QCOMPARE(editor.text(), text);
    openTab(editor, "Variables");
    editor.replaceText("variables.0", "3");
    QCOMPARE(editor.node("Over2").face().status, "1 row");
  }

  void aTemplateThatLacksAValueSaysSo() {
    EditorDriver editor;
    editor.write("n.csv", "n\n1\n");
    editor.write("p.yaml", R"(pipeline:
  transforms:
    - {type: ReadFromCsv, name: Rows, config: {path: "{{ 'N' | lower }}.csv"}}
{% for tag in tags.split(',') %}
    - {type: Reshuffle, name: Copy_{{ tag }}, input: Rows}
{% endfor %}
)");
    editor.drop({"p.yaml"});
    const QString notice = editor.find<QLabel>("notice.message").text();
    QVERIFY2(notice.contains("'tags'") && notice.contains("Variables tab"), qPrintable(notice));
    QVERIFY(editor.window.results().preview().obstacle.value().message.contains("'tags'"));
  }

  void aFunctionThatHangsHoldsUpNoStepBeforeIt() {
    EditorDriver editor;
    editor.write("n.csv", "n\n1\n5\n");
    editor.write("p.yaml", QByteArray(kNumbers) + R"yaml(    - type: MapToFields
      name: Slow
      config: {language: python, fields: {m: "__import__('time').sleep(3600)"}}
)yaml");
    editor.drop({"p.yaml"});
    const LiveResults& results = editor.window.results();
    QTest::mouseClick(&editor.find("notice.trust"), Qt::LeftButton);
    QVERIFY(!results.hasProblem("Slow", kUntrusted) && !results.preview().obstacle);
    editor.window.document().select({"Rows"});
    QTRY_VERIFY_WITH_TIMEOUT(!results.preview().stale, 60'000);
    QCOMPARE(results.preview().rows->rows.rowCount, 2U);
    QVERIFY(results.isCounting());

    // Messages start at the left of the status bar.
    QStatusBar& status = *editor.window.statusBar();
    status.showMessage("Reloaded.");
    const QWidget& progress = editor.find("status.progress");
    QTRY_VERIFY_WITH_TIMEOUT(progress.isVisible() && progress.x() > status.width() / 2, 60'000);
  }

  void aSavedPreviewPassesUntilThePipelineChanges() {
    EditorDriver editor;
    editor.write("n.csv", "n\n1\n5\n9\n");
    editor.write(
        "p.yaml",
        QByteArray(kNumbers) +
            "    - {type: MapToFields, name: More, config: {language: python, fields: {m: n + 1}}}\n");
    editor.drop({"p.yaml"});
    openTab(editor, "Tests");
    editor.click("tests.save");
    editor.settle();
    QCOMPARE(editor.find<QListWidget>("tests.list").count(), 1);
    editor.click("tests.run");
    editor.settle();
    const auto& headline = editor.find<QLabel>("tests.headline");
    QCOMPARE(headline.text(), "1 of 1 passed.");

    editor.replaceText("inspector.fields.0.expression", "n + 2");
    QCOMPARE(headline.text(), "Not run since the last change.");
    editor.press(Qt::Key_T, Qt::ControlModifier);
    QCOMPARE(headline.text(), "0 of 1 passed.");
    const QString details = editor.find<QPlainTextEdit>("tests.details").toPlainText();
    QVERIFY2(details.contains("- {m: 2}") && details.contains("+ {m: 3}"), qPrintable(details));
  }
};

const bool kPanelsTestAdded = addTopic<PanelsTest>();

}  // namespace tenon::ui

#include "panels_test.moc"
