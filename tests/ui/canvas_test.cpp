#include <QLabel>
#include <QSignalSpy>
#include <QToolTip>

#include "tests/ui/editor_driver.hpp"

namespace tenon::ui {

class CanvasTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void buildsTheEmployeesExampleByHand() {
    EditorDriver editor;
    editor.copyExample("employees");
    editor.drop({"employees.jsonl"}, {120, 80});
    QCOMPARE(editor.gridColumn("emp_name").first(), "Adam");
    editor.addFromPalette("filter");
    editor.type("emp_gender == 'Female'");
    editor.drop({"departments.jsonl"}, {380, 220});

    editor.drag(editor.outputOf("Filtered"), editor.centreOf("departments"));
    editor.press(Qt::Key_Return);
    editor.click("inspector.type.inner");
    editor.replaceText("inspector.input.0.alias", "women");
    editor.press(Qt::Key_Return);
    editor.pick("inspector.equalities.0.left", "A.emp_dept");
    editor.pick("inspector.equalities.0.right", "B.dept_id");
    QCOMPARE(editor.gridColumn("dept_name").first(), "Account");

    editor.addFromPalette("MapToFields");
    for (const char* field : {"emp_id", "emp_name", "dept_name", "emp_salary"})
      editor.pick("inspector.fields.add", field);
    editor.addFromPalette("write json");
    editor.replaceText("inspector.path", "report.jsonl");
    editor.whenAskedForFile("built.yaml");
    editor.press(Qt::Key_S, Qt::ControlModifier);

    const auto exit = editor.runCommandLine({"run", editor.path("built.yaml")});
    QVERIFY2(exit.code == 0, qPrintable(exit.errors));
    const QByteArrayList lines = editor.read("report.jsonl").split('\n');
    QVERIFY(lines.contains(
        R"({"emp_id":"OrgEmp#1","emp_name":"Adam","dept_name":"Account","emp_salary":"$100000"})"));
    QCOMPARE(editor.runCommandLine({"run", editor.path("pipeline.yaml")}).code, 0);
    QCOMPARE(lines, editor.read("out/report.jsonl").split('\n'));
    QCOMPARE(editor.read("built.yaml").count("language: python"), 2);
    QVERIFY(editor.read("built.yaml").contains("path: employees.jsonl"));
  }

  void showsAnErrorOnItsNodeInTheWordsOfTheCommandLine() {
    EditorDriver editor;
    editor.openExample("employees");
    editor.clickNode("Women");
    editor.replaceText("inspector.keep", "emp_gendr == 'x'");
    editor.press(Qt::Key_S, Qt::ControlModifier);

    const NodeFace face = editor.node("Women").face();
    const auto exit = editor.runCommandLine({"check", editor.path("pipeline.yaml")});
    QCOMPARE(exit.code, 1);
    QVERIFY(face.status.contains("emp_gendr"));
    QVERIFY2(exit.errors.contains("error: " + face.status + '\n'), qPrintable(exit.errors));
    QCOMPARE(face.badge, "error");
    QCOMPARE(editor.find<QLabel>("inspector.keep.problem").text(), face.problems);
    QCOMPARE(editor.node("Report").face().status, "Waiting for Women");

    editor.click("inspector.keep.problem.fix");
    editor.settle();
    QCOMPARE(editor.node("Women").face().status, "0 rows");
  }

  void undoingEverythingRestoresTheBytes() {
    EditorDriver editor;
    editor.openExample("shop");
    const QString original = editor.text();
    editor.click("inspector.type.outer");
    editor.drag(editor.centreOf("Orders"), editor.centreOf("Orders") + QPoint(30, 10));
    editor.press(Qt::Key_F2);
    editor.type("All orders");
    editor.press(Qt::Key_Return);
    QCOMPARE(editor.inputsOf("Order details").first(), "All orders");
    editor.clickNode("Sales");
    editor.press(Qt::Key_Delete);
    QCOMPARE(editor.inputsOf("Save sales"), QStringList{"Order details"});
    editor.drag(editor.outputOf("Lines"), editor.inputOf("Save sales", 0));
    QCOMPARE(editor.inputsOf("Save sales"), QStringList{"Lines"});
    const QString edited = editor.text();

    QCOMPARE(editor.window.document().undoStack().count(), 5);
    for (int step = 0; step < 5; ++step) editor.press(Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(editor.text(), original);
    QVERIFY(!editor.window.isWindowModified());
    for (int step = 0; step < 5; ++step) editor.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
    QCOMPARE(editor.text(), edited);
  }

  void takesADropOnTheCardThatAsksForIt() {
    EditorDriver editor;
    editor.write("n.csv", "n\n4\n");
    editor.drop({"n.csv"}, editor.find("canvas.empty").geometry().center());
    QCOMPARE(editor.gridColumn("n"), QStringList{"4"});
  }

  void aShakyClickEditsNothing() {
    EditorDriver editor;
    editor.openExample("shop");
    editor.drag(editor.centreOf("Orders"), editor.centreOf("Orders") + QPoint(2, 1));
    QCOMPARE(editor.window.document().currentStep(), "Orders");
    QVERIFY(!editor.window.isWindowModified());
  }

  void aRefusedWireExplainsItself() {
    EditorDriver editor;
    editor.openExample("employees");
    const QString original = editor.text();
    QSignalSpy refusals(&editor.window.document(), &PipelineDocument::refused);
    editor.drag(editor.outputOf("Report"), editor.inputOf("Women", 0));
    QCOMPARE(editor.text(), original);
    QCOMPARE(refusals.count(), 1);
    QVERIFY(QToolTip::text().contains(refusals[0][0].toString().toHtmlEscaped()));
  }

  void dropsOnNodesFlattenOrAddAnInput() {
    EditorDriver editor;
    editor.openExample("shop");
    editor.drag(editor.outputOf("Orders"), editor.centreOf("Order details"));
    QCOMPARE(editor.inputsOf("Order details"),
             QStringList({"Orders", "Lines", "Products", "Customers", "Orders"}));
    editor.drag(editor.outputOf("Lines"), editor.centreOf("Products"));
    editor.press(Qt::Key_Down);
    editor.press(Qt::Key_Return);
    QCOMPARE(editor.inputsOf("Stacked"), QStringList({"Lines", "Products"}));
  }

  void boxSelectsAndDeletes() {
    EditorDriver editor;
    editor.openExample("shop");
    editor.drag(editor.centreOf("Save sales") - QPoint(0, 50), editor.centreOf("Save for review"));
    QCOMPARE(editor.window.document().selection().size(), 3U);
    editor.press(Qt::Key_Delete);
    QVERIFY(!editor.text().contains("WriteTo"));
  }

  void anEditEndsTheDragOfAWire() {
    EditorDriver editor;
    editor.openExample("employees");
    editor.clickNode("Report");
    QTest::mousePress(editor.canvas().viewport(), Qt::LeftButton, {}, editor.outputOf("Report"));
    editor.press(Qt::Key_Delete);
    const QString afterDeleting = editor.text();
    QTest::mouseMove(editor.canvas().viewport(), editor.centreOf("Departments"));
    QTest::mouseRelease(editor.canvas().viewport(), Qt::LeftButton, {}, editor.centreOf("Departments"));
    QVERIFY(editor.window.document().step("Report") == nullptr);
    QVERIFY(QApplication::activePopupWidget() == nullptr);
    QCOMPARE(editor.text(), afterDeleting);
  }

  void keepsStepsThatOnlyBeamRuns() {
    EditorDriver editor;
    editor.write(
        "cloud.yaml",
        "pipeline:\n  type: chain\n  transforms:\n    - type: ReadFromKafka\n    - type: LogForTesting\n");
    editor.drop({"cloud.yaml"});
    QCOMPARE(editor.node("ReadFromKafka").face().status, "Runs on Beam only");
    QCOMPARE(editor.node("LogForTesting").face().status, "Waiting for ReadFromKafka");
  }
};

const bool kCanvasTestAdded = addTopic<CanvasTest>();

}  // namespace tenon::ui

#include "canvas_test.moc"
