#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>
#include <QTableView>

#include "tests/ui/editor_driver.hpp"

namespace tenon::ui {

class FormsTest : public QObject {
  Q_OBJECT

  static void joinPeopleToTowns(EditorDriver& editor) {
    editor.write("people.csv", "id,name,town\n1,Ann,7\n2,Bo,9\n");
    editor.write("towns.csv", "id,name\n7,Oslo\n8,Rome\n");
    editor.drop({"people.csv", "towns.csv"});
    editor.drag(editor.outputOf("people"), editor.centreOf("towns"));
    editor.press(Qt::Key_Return);
    editor.pick("inspector.equalities.0.left", "A.town");
    editor.pick("inspector.equalities.0.right", "B.id");
  }

  static void clickCell(EditorDriver& editor, int row, int column) {
    const auto& table = editor.find<QTableView>("inspector.fields");
    const QRect cell = table.visualRect(table.model()->index(row, column));
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, {cell.left() + 10, cell.center().y()});
    editor.settle();
  }

 private Q_SLOTS:
  void vennButtonsChangeTheRows() {
    EditorDriver editor;
    joinPeopleToTowns(editor);
    QVERIFY(editor.find<QAbstractButton>("inspector.type.left").isChecked());
    for (const auto& [kind, rows] : {std::pair("inner", "1 row"), {"right", "2 rows"}, {"outer", "3 rows"}}) {
      editor.click(QString("inspector.type.") + kind);
      editor.settle();
      QCOMPARE(editor.node("Joined").face().status, rows);
      QCOMPARE(editor.find<QLabel>("inspector.stages").text(),
               QString("Step 1: people %1 join towns").arg(kind));
    }
  }

  void theFieldTableTicksRenamesAndMarksClashes() {
    EditorDriver editor;
    joinPeopleToTowns(editor);
    QAbstractItemModel* fields = editor.find<QTableView>("inspector.fields").model();
    const QAbstractItemModelTester tester(fields);
    QCOMPARE(editor.gridHeader(), QStringList({"id", "name", "town", "id0", "name0"}));
    QCOMPARE(fields->index(4, 1).data().toString(), "name0 (clash)");

    clickCell(editor, 3, 0);
    clickCell(editor, 4, 1);
    editor.type("city");
    editor.press(Qt::Key_Return);
    QCOMPARE(editor.gridHeader(), QStringList({"id", "name", "town", "city"}));
    clickCell(editor, 3, 0);
    QCOMPARE(editor.gridHeader(), QStringList({"id", "name", "town", "towns_id", "city"}));
  }

  void keepingAnInputsUnmatchedRowsWritesTheList() {
    EditorDriver editor;
    editor.openExample("shop");
    editor.click("inspector.input.0.keep");
    QVERIFY(editor.find<QAbstractButton>("inspector.type.inner").isChecked());
    editor.click("inspector.input.2.keep");
    editor.settle();
    QCOMPARE(editor.find<QLabel>("inspector.stages").text(),
             "Step 1: orders inner join lines\nStep 2: the rows so far right join products\n"
             "Step 3: the rows so far left join customers");
  }

  void aComputedFieldGetsItsTypeAndTypingIsOneUndoStep() {
    EditorDriver editor;
    editor.write("n.csv", "n\n4\n");
    editor.drop({"n.csv"});
    editor.addFromPalette("MapToFields");
    editor.pick("inspector.fields.add", "A computed field");
    editor.type("half");
    editor.press(Qt::Key_Tab);
    const QString beforeTyping = editor.text();
    editor.type("n / 2");
    QCOMPARE(QApplication::focusWidget(), &editor.find("inspector.fields.0.expression"));
    QCOMPARE(editor.gridColumn("half"), QStringList{"2.0"});
    QVERIFY2(editor.text().contains("output_type: number"), qPrintable(editor.text()));

    editor.press(Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(editor.text(), beforeTyping);
    editor.type("n if n > 9 else None");
    QVERIFY2(editor.text().contains("nullable: true"), qPrintable(editor.text()));
    editor.replaceText("inspector.fields.0.expression", "n");
    QVERIFY2(!editor.text().contains("output_type"), qPrintable(editor.text()));
  }

  void tabLeadsFromANewNameIntoTheForm() {
    EditorDriver editor;
    editor.openExample("employees");
    editor.clickNode("Women");
    editor.replaceText("inspector.name", "Kept");
    editor.press(Qt::Key_Tab);
    QCOMPARE(editor.window.document().currentStep(), "Kept");
    QCOMPARE(QApplication::focusWidget(), &editor.find("inspector.keep"));
  }

  void combinesByPickingColumns() {
    EditorDriver editor;
    editor.write("n.csv", "k,n\na,4\na,5\n");
    editor.drop({"n.csv"});
    editor.addFromPalette("Combine");
    editor.pick("inspector.group_by.add", "k");
    editor.pick("inspector.combine.add", "n");
    QCOMPARE(editor.gridColumn("n_sum"), QStringList{"9"});
    editor.pick("inspector.combine.0.function", "max");
    QCOMPARE(editor.gridColumn("n_sum"), QStringList{"5"});
    editor.pick("inspector.combine.add", "k");
    editor.replaceText("inspector.combine.0.name", "most");
    editor.press(Qt::Key_Return);
    QCOMPARE(editor.gridHeader(), QStringList({"k", "most", "k_count"}));
  }

  void everyFormFitsASmallScreenAndNamesItsControls() {
    EditorDriver editor;
    editor.openExample("shop");
    const auto& inspector = editor.find<QScrollArea>("inspector");
    for (const TransformSpec& spec : transformSpecs()) {
      editor.addFromPalette(QString::fromStdString(spec.type));
      QCOMPARE(editor.window.document().step(editor.window.document().currentStep())->type, spec.type);
      QCOMPARE(editor.window.size(), QSize(1280, 720));
      QCOMPARE(inspector.widget()->width(), inspector.viewport()->width());
      for (const QWidget* control : editor.window.centralWidget()->findChildren<QWidget*>())
        if (control->isVisible() && (control->focusPolicy() & Qt::TabFocus) != 0 &&
            control->focusProxy() == nullptr)
          QVERIFY2(!control->objectName().isEmpty() && !control->accessibleName().isEmpty(),
                   control->metaObject()->className());
    }
  }
};

const bool kFormsTestAdded = addTopic<FormsTest>();

}  // namespace tenon::ui

#include "forms_test.moc"
