// The Beam group of Problems, Export, and Run on, with the fake Python of tests/launch.
#include <QClipboard>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QSettings>
#include <QTabBar>
#include <QTest>

#include "tests/ui/editor_driver.hpp"
#include "ui/shell/window_memory.hpp"

namespace tenon::ui {

class BeamTest : public QObject {
  Q_OBJECT

  static constexpr int kWaitMs = 60'000;
  static constexpr const char* kFakes = TENON_SOURCE_DIR "/tests/launch/fake";

  /// Its keys are null on both sides, which Beam would match.
  static void openJoin(EditorDriver& editor, const QByteArray& beam = {}) {
    qputenv("TENON_CACHE", editor.path("cache").toLocal8Bit());
    editor.write("beam.sh", beam);
    editor.write("orders.csv", "id,shop\n1,north\n2,\n");
    editor.write("shops.csv", "name,city\nnorth,Oslo\n,Rome\n");
    editor.write("p.yaml", R"(pipeline:
  transforms:
    - {type: ReadFromCsv, name: Orders, config: {path: orders.csv}}
    - {type: ReadFromCsv, name: Shops, config: {path: shops.csv}}
    - {type: Join, name: Pairs, input: {a: Orders, b: Shops}, config: {equalities: [{a: shop, b: name}]}}
    - {type: WriteToCsv, name: Save, input: Pairs, config: {path: out.csv}}
)");
    editor.drop({"p.yaml"});
  }

  static void showProblems(EditorDriver& editor) {
    auto& tabs = editor.find<QTabBar>("results.tabs");
    QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(3).center());
  }

  static void chooseInRunOn(EditorDriver& editor, const QString& action) {
    auto& menu = editor.find<QMenu>("runOnMenu");
    QTimer::singleShot(0, &menu, [&] {
      QTest::mouseClick(&menu, Qt::LeftButton, {},
                        menu.actionGeometry(&editor.find<QAction>(action)).center());
    });
    editor.click("runOnButton");
    editor.settle();
  }

  static void fillIn(EditorDriver& editor, const QString& name, const QString& text) {
    editor.click(name);
    QTest::keyClicks(&editor.find(name), text);
  }

  static void useFakeBeam(EditorDriver& editor, const QString& runner, const QString& options = {}) {
    chooseInRunOn(editor, "beamSettingsAction");
    fillIn(editor, "beamSettings.python", kFakes + QString("/python"));
    fillIn(editor, "beamSettings.options", options);
    editor.click("beamSettings.withoutJava");
    editor.click("beamSettings.close");
    editor.settle();
    chooseInRunOn(editor, runner);
  }

  static QString exported(EditorDriver& editor) {
    const bool landed =
        QTest::qWaitFor([&] { return editor.find<QLabel>("export.status").text().isEmpty(); }, kWaitMs);
    return landed ? editor.find<QPlainTextEdit>("export.yaml").toPlainText() : "no answer";
  }

  static QString logOf(EditorDriver& editor) {
    return editor.find<QPlainTextEdit>("results.log").toPlainText();
  }

  /// Gives the code that the run asks about, if it does.
  static QString runAnswering(EditorDriver& editor, const QString& button) {
    QString shown;
    QTimer watch;
    connect(&watch, &QTimer::timeout, &watch, [&] {
      if (QApplication::activeModalWidget() == nullptr) return;
      shown = editor.find<QPlainTextEdit>("beamTrust.code").toPlainText();
      QTest::mouseClick(&editor.find(button), Qt::LeftButton);
    });
    watch.start(10);
    editor.click("runButton");
    editor.settle();
    return shown;
  }

  QByteArray path_;
  QByteArray cache_;

 private Q_SLOTS:
  void initTestCase() {
    path_ = qgetenv("PATH");
    cache_ = qgetenv("TENON_CACHE");
    qputenv("PATH", kFakes + (':' + path_));
  }
  void cleanupTestCase() {
    qputenv("PATH", path_);
    if (cache_.isEmpty())
      qunsetenv("TENON_CACHE");
    else
      qputenv("TENON_CACHE", cache_);
  }

  void differencesWaitInAClosedGroupAndAFixIsOneUndoStep() {
    EditorDriver editor;
    openJoin(editor);
    const QString original = editor.text();
    showProblems(editor);
    const QAbstractItemModel& table = *editor.find<QTableView>("results.problems").model();
    QCOMPARE(editor.find<QTabBar>("results.tabs").tabText(3), "Problems");
    QCOMPARE(table.rowCount(), 1);

    editor.click("results.problems.beam");
    QCOMPARE(table.index(1, 0).data().toString(), "Pairs");
    QVERIFY(table.index(1, 1).data().toString().startsWith("In this data"));

    // The differences are not worked out again for a move, which shifts the text all the same.
    editor.drag(editor.centreOf("Save"), editor.centreOf("Save") + QPoint(0, 40));
    const QString moved = editor.text();
    editor.click("results.problems.1.fix");
    editor.settle();
    QVERIFY(editor.window.document().graph().steps.size() > 4);
    QVERIFY(std::ranges::none_of(editor.window.results().beam().remarks(), &BeamRemark::showsInData));
    editor.press(Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(editor.text(), moved);
    editor.press(Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(editor.text(), original);
  }

  void whatOnlyExportRefusesIsNoFaultOfTheStep() {
    EditorDriver editor;
    editor.write("sums.csv", "name,amount\na,1\nb,2\nc,3\nTotal,6\n");
    editor.drop({"sums.csv"});
    QCOMPARE(editor.node("sums").face().status, "3 rows");
    QVERIFY(std::ranges::none_of(editor.window.results().problems(), &Problem::isError));
    showProblems(editor);
    QVERIFY(editor.find("results.problems.beam").accessibleDescription().startsWith("Export refuses"));
    editor.click("results.problems.beam");
    const QAbstractItemModel& table = *editor.find<QTableView>("results.problems").model();
    QVERIFY(table.index(2, 1).data().toString().contains("guessed 'skipfooter: 1'"));
  }

  void exportsFromATextField() {
    EditorDriver editor;
    openJoin(editor);
    editor.click("results.filter");
    editor.press(Qt::Key_E, Qt::ControlModifier);
    QVERIFY(exported(editor).contains("path: orders.csv"));
  }

  void exportShowsCopiesAndSaves() {
    EditorDriver editor;
    openJoin(editor);
    const QString original = editor.text();
    editor.press(Qt::Key_E, Qt::ControlModifier);
    const QString withJava = exported(editor);
    QVERIFY(withJava.contains("path: orders.csv") && withJava != original);
    QVERIFY(editor.find<QLabel>("export.changes").text().contains("Pairs"));

    editor.click("export.withoutJava");
    const QString withoutJava = exported(editor);
    QVERIFY(withoutJava.contains("CoGroupByKey") && !withJava.contains("CoGroupByKey"));
    editor.click("export.copy");
    QCOMPARE(QGuiApplication::clipboard()->text(), withoutJava);

    QDir(editor.path({})).mkdir("far");
    editor.whenAskedForFile("far/beam.yaml");
    editor.click("export.save");
    QTRY_VERIFY_WITH_TIMEOUT(editor.find<QLabel>("export.status").text().startsWith("Saved"), kWaitMs);
    QVERIFY(editor.read("far/beam.yaml").contains("../orders.csv"));

    fillIn(editor, "export.bucket", "gs://b/sales");
    QVERIFY(exported(editor).contains("gs://b/sales/orders.csv"));
    QCOMPARE(editor.text(), original);
  }

  void exportSaysWhyItRefuses() {
    EditorDriver editor;
    editor.write(
        "p.yaml",
        "pipeline:\n  transforms:\n    - {type: ReadFromCsv, name: <b>Lost, config: {path: no.csv}}\n");
    editor.drop({"p.yaml"});
    editor.click("toolBar.exportAction");
    QCOMPARE(exported(editor), "");
    QVERIFY(editor.find<QLabel>("export.changes").text().contains("&lt;b&gt;Lost"));
    QVERIFY(!editor.find("export.save").isEnabled() && !editor.find("export.copy").isEnabled());
  }

  void aRunOnBeamShowsItsLogAndOutputs() {
    EditorDriver editor;
    openJoin(editor, "seq 20000; echo id > out.csv");
    useFakeBeam(editor, "runOnDirectAction", R"(--job_name="two words")");
    QCOMPARE(editor.find<QPushButton>("runOnButton").text(), "Run on Beam direct");
    editor.click("runButton");
    editor.settle();
    QCOMPARE(editor.window.runner().record().state, RunRecord::State::Succeeded);
    QVERIFY(editor.read("arguments.txt").endsWith("--runner=FnApiRunner\n--job_name=two words\n"));
    QVERIFY(logOf(editor).endsWith("\n19999\n20000"));
    QCOMPARE(logOf(editor).count('\n') + 1, BeamJob::kMostLogLines);
    QVERIFY(editor.find<QLabel>("results.outputs").text().contains(">out.csv<"));

    rememberArrangement(editor.window);
    MainWindow next;
    restoreArrangement(next);
    QSettings().clear();
    QCOMPARE(next.runner().beamChoices().options, R"(--job_name="two words")");
    QCOMPARE(next.findChild<QPushButton*>("runOnButton")->text(), "Run on Beam direct");
  }

  void codeThatOnlyBeamRunsNeedsTrust_data() {
    QTest::addColumn<QByteArray>("rest");
    const QByteArray remote = "    - {type: Sql, name: Q, config: {query: select 1}}\n";
    const std::map<const char*, QByteArray> rests{
        {"a constructor", "    - {type: PyTransform, config: {constructor: MARK}}\n"},
        {"JavaScript", "    - {type: Filter, config: {language: javascript, keep: MARK()}}\n"},
        {"a CombineFn",
         "    - {type: Combine, config: {language: python, group_by: n, combine: {m: {value: n, fn: "
         "a.MARK}}}}\n"},
        {"dependencies",
         "    - {type: Filter, config: {language: python, keep: n > 0, dependencies: [MARK]}}\n"},
        {"after a step", remote + "    - {type: Filter, config: {language: python, keep: MARK()}}\n"},
        {"beside a column",
         remote + "    - {type: MapToFields, config: {language: python, fields: {a: n, b: MARK()}}}\n"},
        {"JavaScript after a step",
         remote + "    - {type: Filter, config: {language: javascript, keep: {path: f.js, name: f}}}\n"},
        {"dependencies after a step",
         remote + "    - {type: Filter, config: {language: python, keep: n, dependencies: [MARK]}}\n"},
        {"a function's file",
         "    - {type: Filter, config: {language: javascript, keep: {path: f.js, name: f}}}\n"},
        {"a stand-in",
         "    - {type: Sql, name: Q, config: {query: MARK}}\nx-tenon: {version: 1, stand_in: {Q: "
         "orders.csv}}\n"},
        {"an alias",
         "    - {type: AssertEqual, config: {elements: [&a {n: MARK}]}}\noptions: {setup_file: *a}\n"},
        {"an unused provider", "providers: [{type: python, config: {}, transforms: {Mine: MARK}}]\n"},
        {"an included provider", "providers: [{include: outer.yaml}]\n"},
        {"an option", "options: {setup_file: MARK.py}\n"}};
    for (const auto& [name, rest] : rests) QTest::newRow(name) << rest;
  }

  void codeThatOnlyBeamRunsNeedsTrust() {
    QFETCH(QByteArray, rest);
    EditorDriver editor;
    openJoin(editor);
    const auto open = [&](const QByteArray& mark) {
      editor.write("f.js", "f = " + mark);
      editor.write("outer.yaml", "- include: inner.yaml\n");
      editor.write("inner.yaml", "- {type: python, config: {}, transforms: {Mine: " + mark + "}}\n");
      editor.write(
          "q.yaml",
          "pipeline:\n  type: chain\n  transforms:\n    - {type: Create, config: {elements: [{n: 1}]}}\n" +
              QByteArray(rest).replace("MARK", mark));
      editor.drop({"q.yaml"});
    };
    open("first");
    useFakeBeam(editor, "runOnDataflowAction");
    QVERIFY(runAnswering(editor, "beamTrust.cancel").contains("first"));
    QCOMPARE(editor.window.runner().record().state, RunRecord::State::Cancelled);
    QVERIFY(runAnswering(editor, "beamTrust.run").contains("first"));
    QCOMPARE(editor.window.runner().record().state, RunRecord::State::Succeeded);
    editor.drop({"p.yaml"});
    open("first");
    QCOMPARE(runAnswering(editor, "beamTrust.cancel"), "");
    editor.drop({"p.yaml"});
    open("second");
    QVERIFY(runAnswering(editor, "beamTrust.cancel").contains("second"));
  }

  void beamStartsOnlyOnceItsCodeIsTrusted() {
    EditorDriver editor;
    openJoin(editor);
    editor.write("q.yaml", editor.read("p.yaml") +
                               "    - {type: PyTransform, input: Pairs, config: {constructor: a.B}}\n");
    editor.drop({"q.yaml"});
    useFakeBeam(editor, "runOnDirectAction");
    QCOMPARE(runAnswering(editor, "beamTrust.cancel"),
             "# PyTransform\ntype: PyTransform\nconfig:\n  constructor: a.B");
    QVERIFY(!QFile::exists(editor.path("seen.yaml")));
    runAnswering(editor, "beamTrust.run");
    QVERIFY(editor.read("seen.yaml").contains("a.B"));
  }

  void aTrustedFunctionIsNotAskedAboutAgainForBeam() {
    EditorDriver editor;
    openJoin(editor);
    editor.write("f.py", "def f(row):\n  return True\n");
    editor.write("q.yaml", R"(pipeline:
  type: chain
  transforms:
    - {type: PyTransform, config: {constructor: a.B}}
    - {type: Filter, config: {language: python, keep: {path: f.py, name: f}}}
)");
    editor.drop({"q.yaml"});
    QCOMPARE(editor.node("Filter").face().status, "Waiting for your trust");
    editor.click("notice.trust");
    editor.settle();
    useFakeBeam(editor, "runOnDataflowAction");
    QCOMPARE(runAnswering(editor, "beamTrust.cancel"),
             "# PyTransform\ntype: PyTransform\nconfig:\n  constructor: a.B");
  }

  void beamsErrorLandsOnItsNode() {
    EditorDriver editor;
    openJoin(editor, "echo \"KeyError: 'k' [while running 'Pairs/Map']\"; exit 1");
    useFakeBeam(editor, "runOnDirectAction");
    editor.click("runButton");
    editor.settle();
    QCOMPARE(editor.window.runner().record().state, RunRecord::State::Failed);
    const Problems problems = editor.window.results().problemsOf("Pairs");
    QCOMPARE(problems.size(), 1U);
    QCOMPARE(problems.front().diagnostic.message, "Beam failed: KeyError: 'k'");
  }

  void cancelEndsBeam() {
    EditorDriver editor;
    openJoin(editor, "echo $$; exec sleep 600");
    useFakeBeam(editor, "runOnDirectAction");
    editor.click("runButton");
    QTRY_VERIFY_WITH_TIMEOUT(!logOf(editor).isEmpty(), kWaitMs);
    const QDir process("/proc/" + logOf(editor));
    QVERIFY(process.exists());
    editor.click("runButton");
    editor.settle();
    QCOMPARE(editor.window.runner().record().state, RunRecord::State::Cancelled);
    QVERIFY(!process.exists());
  }

  void asksBeforeInstalling() {
    EditorDriver editor;
    openJoin(editor);
    editor.window.runner().setBeamChoices({.withoutJava = true});
    chooseInRunOn(editor, "runOnDirectAction");
    for (const auto answer : {QMessageBox::Cancel, QMessageBox::Yes}) {
      QVERIFY(!QFile::exists(editor.path("cache")));
      QTimer watch;
      connect(&watch, &QTimer::timeout, this, [&] {
        if (const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget()))
          QTest::mouseClick(box->button(answer), Qt::LeftButton);
      });
      watch.start(10);
      editor.click("runButton");
      editor.settle();
      QCOMPARE(editor.window.runner().record().state,
               answer == QMessageBox::Yes ? RunRecord::State::Succeeded : RunRecord::State::Cancelled);
    }
    QVERIFY(logOf(editor).contains("creating"));
  }

  void dataflowGivesACommandToCopy() {
    EditorDriver editor;
    openJoin(editor);
    useFakeBeam(editor, "runOnDataflowAction", "--project=p");
    editor.click("runButton");
    editor.settle();
    editor.click("results.copyCommand");
    QVERIFY(QGuiApplication::clipboard()->text().endsWith("--runner=DataflowRunner --project=p"));
    const QString words = editor.find<QLabel>("results.outputs").text();
    QVERIFY(words.contains("--region") && words.contains("bucket") && !words.contains("--project"));
    QVERIFY(!QFile::exists(editor.path("arguments.txt")));
  }
};

const bool kBeamTestAdded = addTopic<BeamTest>();

}  // namespace tenon::ui

#include "beam_test.moc"
