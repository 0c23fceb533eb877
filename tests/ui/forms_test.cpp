#include <QComboBox>
#include <QLineEdit>
#include <QScrollArea>

#include "tests/ui/editor_driver.hpp"

namespace tenon::ui {

class FormsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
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
    QCOMPARE(editor.gridColumn("n_max"), QStringList{"5"});
    editor.pick("inspector.combine.add", "k");
    editor.replaceText("inspector.combine.0.name", "most");
    editor.press(Qt::Key_Return);
    QCOMPARE(editor.gridHeader(), QStringList({"k", "most", "k_count"}));
    editor.replaceText("inspector.combine.0.name", "most");
    editor.press(Qt::Key_Return);
    QVERIFY(!editor.find("inspector.combine.0.problem").isVisible());  // A name does not clash with itself.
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
