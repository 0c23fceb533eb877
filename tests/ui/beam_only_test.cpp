#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>

#include "tests/ui/editor_driver.hpp"

namespace tenon::ui {

class BeamOnlyTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void thePaletteListsThemAfterTheNativeSteps() {
    EditorDriver editor;
    const auto& list = editor.find<QListWidget>("palette.list");
    const auto rowOf = [&](const char* text) {
      return list.row(list.findItems(text, Qt::MatchExactly).value(0));
    };
    QVERIFY(rowOf("On Beam only") > rowOf("Write"));

    editor.addFromPalette("ReadFromBigQuery");
    editor.replaceText("inspector.table", "shop.orders");
    QVERIFY2(editor.text().contains("table: shop.orders"), qPrintable(editor.text()));
    QCOMPARE(editor.node("Source").face().status, "Runs on Beam only");

    editor.addFromPalette("Sql");
    editor.replaceText("inspector.query", "select 1");
    editor.press(Qt::Key_Return);
    editor.type("from PCOLLECTION");
    QCOMPARE(editor.inputsOf("Query"), QStringList{"Source"});
    QCOMPARE(editor.window.document().step("Query")->config->textOf("query"), "select 1\nfrom PCOLLECTION");
  }

  void aStandInGivesMarkedRowsUntilItIsCleared() {
    EditorDriver editor;
    const QByteArray text =
        "pipeline:\n  type: chain\n  transforms:\n"
        "    - {type: ReadFromBigQuery, name: Orders, config: {table: shop.orders}}\n"
        "    - {type: Filter, name: Large, config: {language: python, keep: qty > 1}}\n";
    editor.write("p.yaml", text);
    editor.write("sample.csv", "qty\n1\n5\n7\n");
    editor.drop({"p.yaml"});
    QVERIFY(!editor.find("inspector.standIn").isVisible());
    editor.clickNode("Orders");
    editor.whenAskedForFile("sample.csv");
    editor.click("inspector.standIn");
    editor.settle();
    QVERIFY2(editor.text().contains("Orders: sample.csv"), qPrintable(editor.text()));
    QCOMPARE(editor.node("Orders").face().summary, "Runs on Beam only");

    editor.clickNode("Large");
    QCOMPARE(editor.gridColumn("qty"), (QStringList{"5", "7"}));
    QCOMPARE(editor.node("Large").face().status, "2 rows, from a stand-in");
    const auto& mark = editor.find<QLabel>("results.standIn");
    QVERIFY(mark.isVisible() && mark.text().contains("Orders"));

    editor.clickNode("Orders");
    editor.click("inspector.standIn.clear");
    editor.settle();
    QCOMPARE(editor.node("Large").face().status, "Waiting for Orders");
    QVERIFY(!mark.isVisible());
  }

  void aCallableIsEditedInItsForm() {
    EditorDriver editor;
    editor.write(
        "p.yaml",
        "pipeline:\n  type: chain\n  transforms:\n    - {type: Create, config: {elements: [{n: 1}]}}\n"
        "    - type: MapToFields\n      config:\n        language: python\n        fields:\n"
        "          m:\n            callable: |\n              def m(row):\n                return row.n\n");
    editor.drop({"p.yaml"});
    auto& code = editor.find<QPlainTextEdit>("inspector.fields.0.callable");
    QCOMPARE(code.toPlainText(), "def m(row):\n  return row.n\n");
    QVERIFY(!editor.find("inspector.fields.0.expression").isVisible());
    code.setFocus();
    editor.press(Qt::Key_End, Qt::ControlModifier);
    editor.press(Qt::Key_Left);
    editor.type("+1");
    QVERIFY2(
        editor.text().endsWith("callable: |\n              def m(row):\n                return row.n+1\n"),
        qPrintable(editor.text()));
  }

  void resultsFollowEveryFileOfAPattern() {
    EditorDriver editor;
    QVERIFY(QDir(editor.path("")).mkpath("jan"));
    editor.write("jan/a.csv", "n\n1\n");
    editor.write("jan/b.csv", "n\n2\n");
    editor.write(
        "p.yaml",
        "pipeline:\n  transforms:\n    - {type: ReadFromCsv, name: All, config: {path: '*/*.csv'}}\n");
    editor.drop({"p.yaml"});
    const auto status = [&] { return editor.node("All").face().status; };
    QCOMPARE(status(), "2 rows");
    editor.write("jan/b.csv", "n\n2\n3\n");
    QTRY_COMPARE_WITH_TIMEOUT(status(), "3 rows", 60'000);
    QVERIFY(QDir(editor.path("")).mkpath("feb"));
    editor.write("feb/a.csv", "n\n4\n");
    QTRY_COMPARE_WITH_TIMEOUT(status(), "4 rows", 60'000);
  }
};

const bool kBeamOnlyTestAdded = addTopic<BeamOnlyTest>();

}  // namespace tenon::ui

#include "beam_only_test.moc"
