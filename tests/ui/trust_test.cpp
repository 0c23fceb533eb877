#include <QClipboard>
#include <QMessageBox>
#include <QPlainTextEdit>

#include "tests/python/private_python.hpp"
#include "tests/ui/editor_driver.hpp"

namespace tenon::ui {

class TrustTest : public QObject {
  Q_OBJECT

  /// Its function leaves a file named `mark` behind, as proof that it ran.
  static QByteArray marking(const QByteArray& mark) {
    return "pipeline:\n  type: chain\n  transforms:\n    - {type: Create, config: {elements: [{n: 1}]}}\n"
           "    - type: MapToFields\n      config:\n        language: python\n        fields:\n          m:\n"
           "            callable: |\n              def m(row):\n                open('" +
           mark + "', 'w').close()\n                return row.n\n";
  }

  static void typeAtEnd(EditorDriver& editor, const QString& keys) {
    editor.find("inspector.fields.0.callable").setFocus();
    editor.press(Qt::Key_End, Qt::ControlModifier);
    editor.press(Qt::Key_Left);
    editor.type(keys);
  }

  static bool asks(EditorDriver& editor) { return editor.find("notice.trust").isVisible(); }

 private Q_SLOTS:
  void initTestCase() { test::installPythonOrSkip(); }

  void codeRunsOnlyOnceItIsTrusted() {
    EditorDriver editor;
    editor.write("p.yaml", marking("first"));
    editor.drop({"p.yaml"});
    QVERIFY(asks(editor));
    QVERIFY(editor.find<QPlainTextEdit>("notice.code").toPlainText().contains("open('first'"));
    typeAtEnd(editor, "+1");
    QVERIFY2(asks(editor), "Typing in a stranger's code must not trust it");
    editor.whenAskedPress(QMessageBox::Cancel);
    editor.click("runButton");
    editor.settle();
    QVERIFY(!QFile::exists(editor.path("first")));

    editor.click("notice.trust");
    editor.settle();
    QCOMPARE(editor.gridColumn("m"), QStringList{"2"});
    QVERIFY(QFile::exists(editor.path("first")) && !editor.find("notice").isVisible());
    typeAtEnd(editor, "0");
    QCOMPARE(editor.gridColumn("m"), QStringList{"11"});

    editor.press(Qt::Key_S, Qt::ControlModifier);
    editor.press(Qt::Key_N, Qt::ControlModifier);
    editor.drop({"p.yaml"});
    QCOMPARE(editor.gridColumn("m"), QStringList{"11"});
    editor.write("copy.yaml", editor.read("p.yaml"));
    editor.drop({"copy.yaml"});
    QVERIFY2(asks(editor), "Trust goes by the path");
  }

  void pastedOrChangedCodeAsksAgain() {
    EditorDriver editor;
    editor.write("p.yaml", marking("first"));
    editor.drop({"p.yaml"});
    editor.whenAskedPress(QMessageBox::Yes);
    editor.click("runButton");
    editor.settle();
    QCOMPARE(editor.window.runner().record().state, RunRecord::State::Succeeded);

    typeAtEnd(editor, "");
    QApplication::clipboard()->setText(" + len(open('pasted', 'w').name)");
    editor.press(Qt::Key_V, Qt::ControlModifier);
    QVERIFY(asks(editor) && !QFile::exists(editor.path("pasted")));
    editor.press(Qt::Key_Z, Qt::ControlModifier);
    QVERIFY(!asks(editor));

    editor.write("p.yaml", marking("second"));
    QTRY_VERIFY_WITH_TIMEOUT(asks(editor), 60'000);
    editor.settle();
    QVERIFY(!QFile::exists(editor.path("second")));
  }

  void aChangedPythonFileAsksAgain() {
    EditorDriver editor;
    editor.write("f.py", "def f(row):\n  return row.n + 1\n");
    editor.write(
        "p.yaml",
        "pipeline:\n  type: chain\n  transforms:\n    - {type: Create, config: {elements: [{n: 1}]}}\n"
        "    - {type: MapToFields, config: {language: python, fields: {m: {path: f.py, name: f}}}}\n");
    editor.drop({"p.yaml"});
    editor.click("notice.trust");
    editor.settle();
    QCOMPARE(editor.gridColumn("m"), QStringList{"2"});
    editor.write("f.py", "def f(row):\n  return row.n + 22\n");
    QTRY_VERIFY_WITH_TIMEOUT(asks(editor), 60'000);
    QVERIFY(editor.find<QPlainTextEdit>("notice.code").toPlainText().contains("+ 22"));
  }

  // As the name of a column a text is no code, but it becomes code wherever that column is missing.
  void textThatIsAlsoAColumnsNameIsShown() {
    EditorDriver editor;
    editor.write("p.yaml", R"yaml(pipeline:
  type: chain
  transforms:
    - {type: Create, config: {elements: [{"bin(n)": a, n: 1}]}}
    - {type: MapToFields, name: Named, config: {language: python, fields: {n: n + 1, m: "bin(n)"}}}
    - {type: MapToFields, name: Code, config: {language: python, fields: {n: "sum(range(n))"}}}
    - {type: MapToFields, name: Later, config: {language: python, fields: {m: "bin(n)"}}}
)yaml");
    editor.drop({"p.yaml"});
    const QString shown = editor.find<QPlainTextEdit>("notice.code").toPlainText();
    QVERIFY2(shown.contains("# Later\nbin(n)") && shown.contains("# Named\nbin(n)"), qPrintable(shown));
    QVERIFY(!shown.contains("n + 1"));
  }

  void typedCodeIsTrusted() {
    EditorDriver editor;
    editor.write("n.csv", "n\n5\n");
    editor.drop({"n.csv"});
    editor.addFromPalette("MapToFields");
    editor.pick("inspector.fields.add", "A Python function");
    editor.replaceText("inspector.fields.0.callable", "lambda r: bin(r.n)");
    QVERIFY(!asks(editor));
    QCOMPARE(editor.gridColumn("new_field"), QStringList{"0b101"});
  }

  void pythonIsInstalledOnlyWhenAskedFor() {
    const QTemporaryDir cache;
    const QByteArray usual = QByteArray::fromStdString(cacheFolder().string());
    qputenv("TENON_CACHE", cache.path().toLocal8Bit());
    const auto restore = qScopeGuard([&] { qputenv("TENON_CACHE", usual); });
    EditorDriver editor;
    editor.write("p.yaml", marking("first"));
    editor.drop({"p.yaml"});
    editor.click("notice.trust");
    editor.settle();
    QVERIFY(editor.find("notice.install").isVisible());
    QVERIFY(QDir(cache.path()).isEmpty());
  }
};

const bool kTrustTestAdded = addTopic<TrustTest>();

}  // namespace tenon::ui

#include "trust_test.moc"
