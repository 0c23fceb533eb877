#include <QLineEdit>

#include "tests/ui/editor_driver.hpp"

namespace tenon::ui {

class OutputsTest : public QObject {
  Q_OBJECT

  static void openNumbers(EditorDriver& editor, const QByteArray& lastStep) {
    editor.write("p.yaml",
                 "pipeline:\n  type: chain\n  transforms:\n"
                 "    - {type: Create, name: Rows, config: {elements: [{n: 0}, {n: 2}, {n: 5}]}}\n    - " +
                     lastStep + "\n");
    editor.drop({"p.yaml"});
  }

  static QPoint portOf(EditorDriver& editor, const std::string& step, const std::string& tag,
                       double inset = 0) {
    return editor.canvas().mapFromScene(editor.node(step).outputPoint(tag) - QPointF(inset, 0));
  }

 private Q_SLOTS:
  void eachOutputHasAPortACountAndAPreview() {
    EditorDriver editor;
    openNumbers(editor,
                "{type: Partition, name: Split, config: {language: python, outputs: [low, high], "
                "by: \"'high' if n > 2 else 'low'\"}}");
    const NodeFace& face = editor.node("Split").face();
    QVERIFY(!face.hasOutput);
    QVERIFY2(face.description().contains("Output low: 2 rows\nOutput high: 1 row"),
             qPrintable(face.description()));
    QCOMPARE(editor.gridColumn("n"), (QStringList{"0", "2"}));
    QTest::mouseClick(editor.canvas().viewport(), Qt::LeftButton, {}, portOf(editor, "Split", "high", 100));
    editor.settle();
    QCOMPARE(editor.gridColumn("n"), QStringList{"5"});
    editor.pick("results.output", "low");
    QCOMPARE(editor.gridColumn("n"), (QStringList{"0", "2"}));

    const QPoint high = portOf(editor, "Split", "high");
    editor.drag(high, high + QPoint(20, 90));
    editor.type("LogForTesting");
    editor.press(Qt::Key_Return);
    QVERIFY2(editor.text().contains("input: Split.high"), qPrintable(editor.text()));
    QCOMPARE(editor.gridColumn("n"), QStringList{"5"});

    editor.canvas().fit();
    editor.drag(portOf(editor, "Split", "low"), editor.inputOf("Log", 0));
    QVERIFY2(editor.text().contains("input: Split.low"), qPrintable(editor.text()));
    editor.pick("inspector.input.0", "Split.high");
    QCOMPARE(editor.gridColumn("n"), QStringList{"5"});
  }

  void rowsThatFailGetAnOutputFromTheForm() {
    EditorDriver editor;
    openNumbers(editor, "{type: MapToFields, name: Ratio, config: {language: python, fields: {r: 10 // n}}}");
    editor.click("inspector.error_handling");
    editor.settle();
    QCOMPARE(editor.gridColumn("r"), (QStringList{"5", "2"}));
    editor.pick("results.output", "errors");
    QVERIFY(editor.gridColumn("msg").value(0).contains("by zero"));
    editor.addFromPalette("Filter");
    QVERIFY2(editor.text().contains("input: Ratio.errors"), qPrintable(editor.text()));
    QVERIFY(findField(*editor.window.results().inputSchema("Filtered"), "msg"));
  }

  void readersFollowARenamedOutput() {
    EditorDriver editor;
    editor.write("p.yaml", R"(pipeline:
  transforms:
    - {type: Create, name: Rows, config: {elements: [{n: 0}, {n: 2}]}}
    - {type: Partition, name: Split, input: Rows, config: {language: python, by: str(n), outputs: [a, b], unknown_output: rest}}
    - {type: Flatten, name: Both, input: [Split.a, Split.rest]}
tests: [{expected_outputs: [{name: Split.a, elements: []}]}]
)");
    editor.drop({"p.yaml"});
    editor.clickNode("Split");
    editor.replaceText("inspector.outputs", "[low, b]");
    editor.click("inspector.unknown_output");
    editor.press(Qt::Key_End);
    for (int count = 0; count < 4; ++count) editor.press(Qt::Key_Backspace);
    editor.type("other");
    QVERIFY2(editor.text().contains("input: [Split.low, Split.other]") &&
                 editor.text().contains("name: Split.low"),
             qPrintable(editor.text()));
    QCOMPARE(editor.node("Both").face().status, "2 rows");
  }

  void windowsAreChosenInTheForm() {
    EditorDriver editor;
    openNumbers(editor, "{type: AssignTimestamps, config: {language: python, timestamp: n}}");
    editor.addFromPalette("WindowInto");
    editor.pick("inspector.windowing", "sliding");
    editor.replaceText("inspector.windowing.size", "4s");
    editor.replaceText("inspector.windowing.period", "2s");
    QCOMPARE(editor.node("Windowed").face().status, "6 rows");
    editor.pick("inspector.windowing", "fixed");
    QVERIFY2(!editor.text().contains("period") && editor.text().contains("4s"), qPrintable(editor.text()));
    QCOMPARE(editor.node("Windowed").face().status, "3 rows");
  }
};

const bool kOutputsTestAdded = addTopic<OutputsTest>();

}  // namespace tenon::ui

#include "outputs_test.moc"
