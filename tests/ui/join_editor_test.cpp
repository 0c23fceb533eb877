#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabBar>
#include <QTableView>
#include <QTimer>
#include <algorithm>

#include "tests/ui/join_driver.hpp"
#include "ui/document/join_gestures.hpp"

namespace tenon::ui {

class JoinEditorTest : public QObject {
  Q_OBJECT

  /// Of ten orders, six match, two have a trailing space, one has no customer and one an unknown one.
  static constexpr const char* kOrders =
      "total,cust,name\n15,C-1,o1\n25,C-1,o2\n35,C-2,o3\n45,C-3,o4\n55,C-4,o5\n65,C-5,o6\n75,C-2 ,o7\n85,C-6 "
      ",o8\n"
      "95,,o9\n105,C-99,o10\n";
  static constexpr const char* kCustomers =
      "id,name\nC-1,Ann\nC-2,Bo\nC-3,Cy\nC-4,Di\nC-5,Ed\nC-6,Flo\nC-7,Gus\n";

  static void writeSpacedKeys(JoinDriver& editor) {
    editor.write("a.csv", "total,cust\n15,C-1\n25,C-1\n35,C-2\n45,C-3\n55,C-4\n65,C-5 \n75,C-2 \n");
    editor.write("b.csv", kCustomers);
  }

  static void finishFirstUse(JoinDriver& editor, const QString& beforeJoining) {
    QVERIFY2(editor.text().contains("exactly_one"), qPrintable(editor.text()));
    editor.press(Qt::Key_R, Qt::ControlModifier);
    QCOMPARE(editor.window.runner().record().state, RunRecord::State::Succeeded);
    QCOMPARE(
        editor.read("output.csv"),
        "total,cust,id,name\n15,C-1,C-1,Ann\n25,C-1,C-1,Ann\n35,C-2,C-2,Bo\n45,C-3,C-3,Cy\n55,C-4,C-4,Di\n"
        "65,C-5 ,C-5,Ed\n75,C-2 ,C-2,Bo\n");
    for (int gesture = 0; gesture < 4; ++gesture) editor.press(Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(editor.text(), beforeJoining);
  }

  static QString columnSaid(JoinDriver& editor, int input, int row) {
    const auto& list = editor.find<QListWidget>(QString("inspector.input.%1.columns").arg(input));
    return list.item(row)->data(Qt::AccessibleTextRole).toString();
  }

 private Q_SLOTS:
  void theSummaryHasRoomForLargeCounts() {
    JoinDriver editor;
    editor.write("a.csv", "k,v\n" + QByteArray("1,a\n2,b\n,c\n").repeated(10'000));
    editor.write("b.csv", "k\n1\n");
    editor.write("p.yaml", R"(pipeline:
  transforms:
    - {type: ReadFromCsv, name: A, config: {path: a.csv}}
    - {type: ReadFromCsv, name: B, config: {path: b.csv}}
    - {type: Join, input: {a: A, b: B}, config: {equalities: k}}
)");
    editor.drop({"p.yaml"});
    auto parts = editor.window.findChildren<QAbstractButton*>(QRegularExpression(R"(\.joined\.\w+$)"));
    parts.removeIf([](const QAbstractButton* part) { return !part->isVisible(); });
    QCOMPARE(parts.size(), 3);
    for (const QAbstractButton* part : parts) QTRY_COMPARE_GE(part->width(), part->sizeHint().width());
  }

  void firstUseByMouse() {
    JoinDriver editor;
    writeSpacedKeys(editor);
    editor.drop({"a.csv", "b.csv"});
    const QString beforeJoining = editor.text();
    editor.drag(editor.outputOf("a"), editor.centreOf("b"));
    editor.press(Qt::Key_Return);
    editor.push("inspector.openEditor");
    QCOMPARE(editor.equalities(), QStringList{"A.cust = B.id"});
    const QString why = editor.find("inspector.stage.0.spaces").accessibleDescription();
    QVERIFY2(why.contains("\"C-5 \" ≠ \"C-5\"") && why.contains("2 rows more, with no new"), qPrintable(why));
    editor.push("inspector.stage.0.spaces.fix");
    QCOMPARE(editor.said("inspector.stage.0.joined"), "a: 7 matched");
    QVERIFY(!editor.shows("inspector.stage.0.spaces"));
    editor.showTab("Expectations");
    editor.push("inspector.expect.0.1.exactly_one");
    editor.push("inspector.back");
    editor.addFromPalette("WriteToCsv");
    finishFirstUse(editor, beforeJoining);
  }

  void firstUseByKeyboard() {
    JoinDriver editor;
    writeSpacedKeys(editor);
    editor.drop({"a.csv", "b.csv"});
    const QString beforeJoining = editor.text();
    editor.press(Qt::Key_A, Qt::ControlModifier);
    editor.press(Qt::Key_K, Qt::ControlModifier);
    editor.type("join");
    editor.press(Qt::Key_Return);
    editor.tabTo("inspector.openEditor");
    editor.press(Qt::Key_Return);
    editor.tabTo("inspector.stage.0.spaces.fix");
    editor.press(Qt::Key_Return);
    QVERIFY(editor.find("inspector.tabs").hasFocus());
    editor.press(Qt::Key_Right);
    editor.press(Qt::Key_Right);
    editor.tabTo("inspector.expect.0.1.exactly_one");
    editor.press(Qt::Key_Space);
    editor.press(Qt::Key_Escape);
    editor.press(Qt::Key_K, Qt::ControlModifier);
    editor.type("WriteToCsv");
    editor.press(Qt::Key_Return);
    finishFirstUse(editor, beforeJoining);
  }

  void aNewJoinTakesItsKeysButAnOpenedOneDoesNot() {
    JoinDriver editor;
    editor.openJoinOf(kOrders, kCustomers);
    QCOMPARE(editor.said("inspector.equalities.suggested"), "suggested");
    QCOMPARE(editor.said("inspector.suggestions.0.inUse"), "in use");
    QCOMPARE(editor.said("inspector.suggestions.0.evidence").left(8), "60% of A");
    QCOMPARE(editor.node("Joined").face().summary, "left, n:1");
    editor.push("inspector.equalities.0.remove");
    QCOMPARE(editor.equalities(), QStringList());
    QCOMPARE(editor.said("inspector.input.1.status"), "Not linked: drag a column");

    JoinDriver other;
    other.write("a.csv", kOrders);
    other.write("b.csv", kCustomers);
    other.write("keyless.yaml", editor.text().toUtf8());
    other.drop({"keyless.yaml"});
    QCOMPARE(other.text(), editor.text());
    other.push("inspector.suggestions.0.use");
    QCOMPARE(other.equalities(), QStringList{"A.cust = B.id"});
    QVERIFY(!other.shows("inspector.equalities.suggested"));
  }

  void theBestKeysLinkSeveralInputsAtOnce() {
    JoinDriver editor;
    editor.openExample("shop");
    const QStringList written = editor.equalities();
    while (!editor.equalities().isEmpty()) editor.push("inspector.equalities.0.remove");
    editor.push("inspector.suggestions.useBest");
    QVERIFY2(std::ranges::is_permutation(editor.equalities(), written), qPrintable(editor.text()));
  }

  void columnsAreLinkedByDraggingAndByKeys() {
    JoinDriver editor;
    editor.openJoinOf(kOrders, kCustomers);
    QCOMPARE(editor.said("inspector.input.0.rows"), "10 rows");
    QCOMPARE(columnSaid(editor, 0, 0), "cust, text, such as C-1, a key");
    editor.press(Qt::Key_Home);
    editor.press(Qt::Key_Delete);
    QCOMPARE(editor.equalities(), QStringList());

    QString hint;
    editor.dragInWindow(editor.columnPoint(0, "cust"), editor.columnPoint(1, "id"),
                        [&] { hint = columnSaid(editor, 1, 0); });
    QCOMPARE(hint, "id, text, such as C-1, matches about 80%");  // With those that a fix would match.
    QCOMPARE(editor.equalities(), QStringList{"A.cust = B.id"});

    editor.press(Qt::Key_End);
    editor.press(Qt::Key_Return);
    editor.press(Qt::Key_Escape);
    QVERIFY(editor.shows("inspector.joinEditor"));
    editor.press(Qt::Key_Left);
    editor.press(Qt::Key_Return);
    editor.press(Qt::Key_End);
    editor.press(Qt::Key_Return);
    QCOMPARE(editor.equalities(), QStringList({"A.cust = B.id", "A.name = B.name"}));
  }

  void cardsAreFilteredReorderedAndKept() {
    JoinDriver editor;
    editor.openJoinOf(
        kOrders,
        "id,c1,c2,c3,c4,c5,c6,city\nC-1,,,,,,,x\nC-2,,,,,,,x\nC-3,,,,,,,y\nC-4,,,,,,,y\nC-5,,,,,,,y\n");
    editor.replaceText("inspector.input.1.filter", "cit");
    QCOMPARE(editor.find<QListWidget>("inspector.input.1.columns").count(), 2);
    editor.push("inspector.input.1.keep");
    QVERIFY(editor.find<QAbstractButton>("inspector.type.outer").isChecked());
    const auto letterOf = [&](const char* card) {
      return editor.find(card).mapTo(&editor.window, QPoint(20, 22));
    };
    editor.dragInWindow(letterOf("inspector.input.1.card"), letterOf("inspector.input.0.card"));
    QCOMPARE(editor.inputsOf("Joined"), QStringList({"b", "a"}));
    QCOMPARE(editor.equalities(), QStringList{"A.id = B.cust"});
  }

  void reorderedInputsLeaveNoDoubtOfTheOrder() {
    JoinDriver editor;
    editor.openExample("shop");
    editor.push("inspector.type.left");
    const auto links = editor.equalities().size();
    for (const std::size_t input : {3U, 2U, 1U, 3U}) {
      QVERIFY(JoinGestures(editor.window.document(), "Order details").moveInput(input, 0));
      editor.settle();
      QCOMPARE(editor.equalities().size(), links);
      for (const Problem& problem : editor.window.results().problems())
        QVERIFY(problem.diagnostic.code != "join-order");
    }
  }

  void escapeLeavesTheEditorFromTheDock() {
    JoinDriver editor;
    editor.openJoinOf(kOrders, kCustomers);
    editor.find("results.tabs").setFocus();
    editor.press(Qt::Key_Escape);
    QVERIFY(editor.canvas().hasFocus());
  }

  void aRefusalGoesWithTheNextChange() {
    JoinDriver editor;
    editor.openJoinOf(kOrders, kCustomers);
    editor.showTab("Fields");
    editor.renameField("B.name", "total");
    QVERIFY(editor.shows("inspector.fields.problem"));
    editor.push("inspector.type.outer");
    QVERIFY(!editor.shows("inspector.fields.problem"));
  }

  void eachTypeStatesItsRowsAndWhatChanged() {
    JoinDriver editor;
    editor.openJoinOf(kOrders, kCustomers);
    for (const auto& [kind, name] : {std::pair("right", "Right join, 8 rows"),
                                     {"outer", "Outer join, 12 rows"},
                                     {"left", "Left join, 10 rows"},
                                     {"inner", "Inner join, 6 rows"}}) {
      QCOMPARE(editor.said(QString("inspector.type.") + kind), name);
      editor.push(QString("inspector.type.") + kind);
      QVERIFY(QString(name).endsWith(", " + editor.node("Joined").face().status));
      QCOMPARE(editor.said("inspector.stage.0"), QString("a %1 join b").arg(kind));
    }
    editor.showTab("Changed: +0 −4");
    QCOMPARE(editor.find<QTableView>("inspector.changes").model()->rowCount(), 4);
  }

  void figuresReadCountingUntilTheyAreKnown() {
    JoinDriver editor;
    editor.copyExample("shop");
    QVERIFY(editor.window.document().open(editor.path("pipeline.yaml").toStdString()));
    QCOMPARE(editor.said("inspector.type.inner"), "Inner join, counting");
    editor.settle();
    QCOMPARE(editor.said("inspector.type.left"), "Left join, 631 rows");
  }

  void barsShowTheirRowsAndMakeStepsOfThem() {
    JoinDriver editor;
    editor.openJoinOf(kOrders, kCustomers);
    QCOMPARE(editor.said("inspector.stage.0.joined"), "a: 6 matched, 4 unmatched, kept, (1 null)");
    QWidget& bar = editor.find("inspector.stage.0.joined");
    QTest::mouseClick(&bar, Qt::LeftButton, {}, {bar.width() - 4, 6});
    editor.settle();
    QCOMPARE(editor.gridColumn("total"), QStringList{"95"});
    editor.push("inspector.stage.0.added.unmatched");
    QCOMPARE(editor.gridColumn("name"), QStringList({"Flo", "Gus"}));
    editor.push("inspector.stage.0.use");
    QVERIFY(editor.window.document().currentStep() != "Joined");
    QCOMPARE(editor.gridColumn("name"), QStringList({"Flo", "Gus"}));
  }

  void theDockListsTheStagesAndTheirHeaviestKeys() {
    JoinDriver editor;
    editor.write("a.csv", kOrders);
    editor.write("b.csv", kCustomers);
    editor.joinFiles("a.csv", "b.csv");
    editor.showTab("Matches");
    QCOMPARE(editor.said("inspector.dockStage.0.cardinality"), "n:1");
    QCOMPARE(editor.said("inspector.dockStage.0.heaviest"), "Heaviest keys\n\"C-1\"  2 × 1 = 2 rows");
    editor.clickNode("a");
    QVERIFY(!editor.shows("inspector.dockStage.0"));
  }

  void manyToManyOffersASecondKeyOrACombine() {
    JoinDriver editor;
    const QByteArray pairs = "code,year\nDE,2020\nDE,2021\nFR,2020\nFR,2021\nIT,2020\nIT,2021\n";
    editor.openJoinOf(pairs, pairs);
    while (!editor.equalities().isEmpty()) editor.push("inspector.equalities.0.remove");
    editor.link(0, "code", 1, "code");
    QCOMPARE(editor.said("inspector.stage.0.many"), "Many to many: 12 rows");
    QCOMPARE(editor.node("Joined").face().badge, "warning");
    editor.push("inspector.stage.0.many.key");
    QCOMPARE(editor.said("inspector.stage.0.cardinality"), "1:1");
    editor.press(Qt::Key_Z, Qt::ControlModifier);
    editor.push("inspector.stage.0.many.combine");
    QCOMPARE(editor.said("inspector.stage.0.cardinality"), "n:1");
  }

  void manyToManyOffersOnlyAKeyThatKeepsTheMatches() {
    for (const bool keepsMatches : {true, false}) {
      JoinDriver editor;
      editor.openJoinOf(
          "k,id\nx,p1\nx,p2\ny,p3\ny,p4\nz,p5\nz,p6\n",
          QByteArray("k,id\ny,p1\ny,p2\nz,p3\nz,p4\n") + (keepsMatches ? "x,p5\nx,p6\n" : "x,q5\nx,q6\n"));
      while (!editor.equalities().isEmpty()) editor.push("inspector.equalities.0.remove");
      editor.link(0, "k", 1, "k");
      QVERIFY(
          editor.find("inspector.stage.0.many").accessibleDescription().contains("drops its other columns"));
      QCOMPARE(editor.shows("inspector.stage.0.many.key"), keepsMatches);
    }
  }

  void escapeAfterAFixReturnsToTheJoin() {
    JoinDriver editor;
    editor.openJoinOf(kOrders, kCustomers);
    QCOMPARE(editor.said("inspector.suggestions.0.evidence").section(", ", -1), "matches are n:1");
    editor.canvas().panBy({3000, 0});
    editor.push("inspector.stage.0.spaces.fix");
    editor.canvas().panBy({3000, 0});
    editor.press(Qt::Key_Escape);
    QVERIFY(editor.canvas().isVisible());
    QTRY_VERIFY(editor.canvas().visibleArea().contains(editor.node("Joined").sceneBoundingRect()));
  }

  void anAmbiguousKeyLeadsToItsFix() {
    JoinDriver editor;
    editor.openJoinOf("k\n007\n008\n009\n", "k\n7\n8\n9\n");
    editor.link(0, "k", 1, "k");
    editor.push("inspector.back");
    const QString said = editor.said("inspector.equalities.problem");
    QVERIFY2(said.contains("open the Join editor and choose Fix"), qPrintable(said));
    editor.push("inspector.openEditor");
    editor.push("inspector.stage.0.leading_zeros.fix");
    QCOMPARE(editor.said("inspector.type.inner"), "Inner join, 3 rows");
  }

  void aPlaceholderKeyCanBeReadAsNull() {
    JoinDriver editor;
    const QByteArray rows = "k\nN/A\nN/A\nx\ny\n";
    editor.openJoinOf(rows, rows);
    editor.link(0, "k", 1, "k");
    editor.push("inspector.stage.0.placeholder.fix");
    QCOMPARE(editor.said("inspector.type.inner"), "Inner join, 2 rows");
  }

  void anOuterJoinsKeysCanBeMerged() {
    JoinDriver editor;
    editor.openJoinOf(kOrders, kCustomers);
    QVERIFY(!editor.shows("inspector.stage.0.keys"));
    editor.push("inspector.type.right");
    editor.push("inspector.stage.0.keys.merge");
    QCOMPARE(editor.gridColumn("cust").count("C-7"), 1);
    QVERIFY(!editor.gridHeader().contains("id"));
  }

  void fieldsAreTickedRenamedAndReordered() {
    JoinDriver editor;
    editor.openJoinOf(kOrders, kCustomers);
    editor.showTab("Fields");
    const QAbstractItemModelTester tester(editor.find<QTableView>("inspector.fields").model());
    QCOMPARE(editor.gridHeader(), QStringList({"total", "cust", "name", "id", "b_name"}));
    QCOMPARE(editor.fieldNote("B.name"), "name was taken");
    editor.tickField("All of b");
    QCOMPARE(editor.gridHeader(), QStringList({"total", "cust", "name"}));
    editor.tickField("B.name");
    editor.renameField("B.name", "who");
    editor.dragInWindow(editor.fieldPoint("A.name", 2), editor.fieldPoint("A.total", 2));
    QCOMPARE(editor.gridHeader(), QStringList({"name", "total", "cust", "who"}));
    editor.press(Qt::Key_Down, Qt::AltModifier);
    QCOMPARE(editor.gridHeader(), QStringList({"total", "name", "cust", "who"}));
    editor.dragInWindow(editor.fieldPoint("B.name", 2), editor.fieldPoint("A.name", 2));
    QCOMPARE(editor.window.document().currentStep(), "Joined in order");
    QCOMPARE(editor.gridHeader(), QStringList({"total", "who", "name", "cust"}));
  }

  void everyClashOfAWideFileGetsAName() {
    JoinDriver editor;
    QByteArray header = "id";
    for (int column = 0; column < 1000; ++column) header += ",c" + QByteArray::number(column);
    const QByteArray rows = header + "\nx" + QByteArray(",").repeated(1000) + '\n';
    editor.openJoinOf(rows, rows);
    editor.link(0, "id", 1, "id");
    QCOMPARE(editor.gridHeader().filter("b_c").size(), 1000);
  }

  void upstreamColumnsShowAsNewOrVanished() {
    JoinDriver editor;
    editor.openJoinOf(kOrders, kCustomers);
    editor.showTab("Fields");
    editor.write("b.csv", "id,city\nC-1,Oslo\n");
    editor.press(Qt::Key_F5);
    QCOMPARE(editor.fieldNote("B.city"), "new");
    QCOMPARE(editor.fieldNote("B.name"), "no such column");
    editor.tickField("All of b");
    QCOMPARE(editor.gridHeader(), QStringList({"total", "cust", "name", "id", "city"}));
  }

  void clashesInAnOpenedFileAreRenamedOnRequest() {
    JoinDriver editor;
    editor.write("a.csv", kCustomers);
    editor.write("p.yaml",
                 "pipeline:\n  transforms:\n    - {type: ReadFromCsv, name: A, config: {path: a.csv}}\n"
                 "    - {type: Join, name: J, input: {l: A, r: A}, config: {equalities: id}}\n");
    editor.drop({"p.yaml"});
    QCOMPARE(editor.fieldNote("B.name"), "name clashes");
    editor.pick("inspector.input.add", "A");
    QCOMPARE(editor.fieldNote("B.name"), "name clashes");
    QCOMPARE(editor.fieldNote("C.name"), "name was taken");
    editor.press(Qt::Key_Z, Qt::ControlModifier);
    editor.push("inspector.fields.clashes");
    QCOMPARE(editor.gridHeader(), QStringList({"id", "name", "r_id", "r_name"}));
  }

  void aBrokenExpectationIsAProblemUntilItsRateAllowsIt() {
    JoinDriver editor;
    editor.openJoinOf(kOrders, kCustomers);
    editor.showTab("Expectations");
    QCOMPARE(editor.said("inspector.expect.0.1.at_most_one.verdict"), "holds");
    QCOMPARE(editor.said("inspector.expect.0.1.at_least_one.verdict"), "4 do not");
    editor.push("inspector.expect.0.1.at_least_one");
    QCOMPARE(editor.node("Joined").face().badge, "error");
    editor.replaceText("inspector.expect.0.1.at_least_one.rate", "500");
    editor.press(Qt::Key_Return);
    QVERIFY(editor.shows("inspector.expect.problem"));
    editor.replaceText("inspector.expect.0.1.at_least_one.rate", "55");
    editor.press(Qt::Key_Return);
    QCOMPARE(editor.said("inspector.expect.0.1.at_least_one.verdict"), "holds, at 60%");
    QVERIFY(editor.node("Joined").face().badge != "error");
  }

  void stagesAreListedInTheOrderTheyRunAndAllFits() {
    JoinDriver editor;
    editor.openExample("shop");
    QCOMPARE(editor.said("inspector.stage.1"), "2. left join products");
    editor.push("inspector.openEditor");
    editor.push("inspector.input.0.keep");
    editor.push("inspector.input.2.keep");
    QCOMPARE(editor.said("inspector.stage.0"), "1. orders inner join lines");
    QCOMPARE(editor.said("inspector.stage.0.complete"), "all match");
    QCOMPARE(editor.said("inspector.stage.1"), "2. the rows so far right join products");
    QCOMPARE(editor.said("inspector.stage.2"), "3. the rows so far left join customers");
    const auto& inspector = editor.find<QScrollArea>("inspector");
    QCOMPARE(editor.window.size(), QSize(1280, 720));
    QCOMPARE(inspector.widget()->size(), inspector.viewport()->size());
    for (const QWidget* control : inspector.findChildren<QWidget*>())
      if (control->isVisible() && (control->focusPolicy() & Qt::TabFocus) != 0 &&
          control->focusProxy() == nullptr)
        QVERIFY2(!control->objectName().isEmpty() && !control->accessibleName().isEmpty(),
                 control->metaObject()->className());
  }

  void aSplitJoinGivesTheSameRows() {
    JoinDriver editor;
    editor.openExample("shop");
    editor.push("inspector.openEditor");
    const auto sortedColumns = [&] {
      QMap<QString, QStringList> columns;
      for (const QString& name : editor.gridHeader()) columns.insert(name, editor.gridColumn(name))->sort();
      return columns;
    };
    const auto before = sortedColumns();
    editor.push("inspector.input.3.menu");
    const auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QVERIFY(menu != nullptr);
    QTest::mouseClick(QApplication::activePopupWidget(), Qt::LeftButton, {},
                      menu->actionGeometry(menu->actions()[2]).center());
    editor.settle();
    QCOMPARE(editor.inputsOf("Order details"), QStringList({"Order details first", "Customers"}));
    QCOMPARE(sortedColumns(), before);
  }

  void runAsksFirstWhenAJoinIsHuge() {
    JoinDriver editor;
    const QByteArray rows = "k\n" + QByteArray("x\n").repeated(10'001);
    editor.openJoinOf(rows, rows);
    editor.link(0, "k", 1, "k");
    QString question;
    QTimer::singleShot(0, &editor.window,
                       [&] { question = editor.find<QMessageBox>("question").text().section('\n', 0, 0); });
    editor.whenAskedPress(QMessageBox::Cancel);
    editor.press(Qt::Key_R, Qt::ControlModifier);
    QCOMPARE(question, "Joined gives 100,020,001 rows.");
    QCOMPARE(editor.window.runner().record().state, RunRecord::State::NotRun);

    // A run that starts ahead of the count is asked about when the count comes.
    editor.press(Qt::Key_Escape);
    editor.addFromPalette("WriteToCsv");
    QTimer watch;
    connect(&watch, &QTimer::timeout, this, [&] {
      if (auto* box = editor.window.findChild<QMessageBox*>("question"))
        QTest::mouseClick(box->button(QMessageBox::Cancel), Qt::LeftButton);
    });
    watch.start();
    editor.window.results().refresh();
    editor.click("runButton");
    editor.settle();
    QCOMPARE(editor.window.runner().record().state, RunRecord::State::Cancelled);
  }
};

const bool kJoinEditorTestAdded = addTopic<JoinEditorTest>();

}  // namespace tenon::ui

#include "join_editor_test.moc"
