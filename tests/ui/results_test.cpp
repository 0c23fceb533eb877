#include <QAbstractItemModelTester>
#include <QAccessible>
#include <QClipboard>
#include <QDesktopServices>
#include <QHeaderView>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QSignalSpy>
#include <QTabBar>

#include "tests/ui/editor_driver.hpp"
#include "ui/results/columns_model.hpp"
#include "ui/results/results_dock.hpp"
#include "ui/results/rows_grid.hpp"

namespace tenon::ui {

/// A window whose result models are all under Qt's model tester.
class ResultsDriver : public EditorDriver {
 public:
  ResultsDriver() {
    for (const char* name : {"results.rows", "results.columns", "results.steps"}) {
      QAbstractItemModel* model = find<QTableView>(name).model();
      new QAbstractItemModelTester(model, model);
    }
  }

  RowsGrid& grid() { return find<RowsGrid>("results.rows"); }
  QString label(const QString& name) { return find<QLabel>("results." + name).text(); }
  QString cell(const QString& table, int row, int column) {
    return find<QTableView>("results." + table).model()->index(row, column).data().toString();
  }

  /// Row n, from 1, holds n and its last digit.
  void openNumbers(int count) {
    QByteArray bytes = "n,digit\n";
    for (int n = 1; n <= count; ++n)
      bytes += QByteArray::number(n) + ",d" + QByteArray::number(n % 10) + '\n';
    write("numbers.csv", bytes);
    drop({"numbers.csv"});
  }

  void openSteps(const QByteArray& steps) {
    write("steps.yaml", "pipeline:\n  transforms:\n" + steps);
    drop({"steps.yaml"});
  }

  /// Every pair of `count` rows.
  void openPairs(int count, const QByteArray& laterSteps = {}) {
    // The tester visits every row.
    if (count > 100) delete grid().model()->findChild<QAbstractItemModelTester*>();
    QByteArray bytes = "k,n\n";
    for (int n = 0; n < count; ++n) bytes += "1," + QByteArray::number(n) + '\n';
    write("same.csv", bytes);
    openSteps(R"(    - {type: ReadFromCsv, name: Same, config: {path: same.csv}}
    - {type: Join, name: Pairs, input: {a: Same, b: Same}, config: {equalities: k, fields: {a: {x: n}, b: {y: n}}}}
)" + laterSteps);
    clickNode("Pairs");
  }

  void enter(const QString& control, const QString& keys) {
    click("results." + control);
    press(Qt::Key_A, Qt::ControlModifier);
    press(Qt::Key_Backspace);
    QTest::keyClicks(&find("results." + control), keys);
    press(Qt::Key_Return);
  }

  void clickHeader(int column) {
    const QHeaderView& header = *grid().horizontalHeader();
    QTest::mouseClick(header.viewport(), Qt::LeftButton, {},
                      {header.sectionViewportPosition(column) + 20, 10});
    settle();
  }

  void clickTab(const QString& title) {
    auto& tabs = find<QTabBar>("results.tabs");
    for (int tab = 0; tab < tabs.count(); ++tab)
      if (tabs.tabText(tab).startsWith(title))
        QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(tab).center());
    settle();
  }

  QString copyAll(Qt::KeyboardModifiers modifiers = Qt::ControlModifier) {
    QGuiApplication::clipboard()->setText("untouched");
    grid().setFocus();
    press(Qt::Key_A, Qt::ControlModifier);
    press(Qt::Key_C, modifiers);
    return QGuiApplication::clipboard()->text();
  }

  void run() {
    click("runButton");
    settle();
  }
};

class ResultsTest : public QObject {
  Q_OBJECT

 Q_SIGNALS:
  void urlOpened(const QUrl& url);

 private Q_SLOTS:
  void scrollsToTheLastRowAndForgetsFarPages() {
    ResultsDriver editor;
    editor.openNumbers(60'000);
    QCOMPARE(editor.label("caption").section(": ", 1), "60,000 rows");
    for (int row = 5000; row < 60'000; row += 5000) {
      editor.grid().verticalScrollBar()->setValue(row);
      editor.settle();
      QCOMPARE(editor.cell("rows", row, 0), QString::number(row + 1));
    }
    QVERIFY(editor.grid().rows().pageOf({5000, 5001}) == nullptr);
    editor.grid().setFocus();
    editor.press(Qt::Key_End, Qt::ControlModifier);
    QCOMPARE(editor.cell("rows", 59'999, 0), "60000");
    editor.enter("goTo", "5,001");
    QCOMPARE(editor.grid().currentIndex().siblingAtColumn(0).data(), "5001");
    QVERIFY(editor.find<QLabel>("status.state").text().startsWith("Up to date, "));
  }

  void reachesRowsPastOneStretch() {
    ResultsDriver editor;
    editor.openPairs(5000);
    QCOMPARE(editor.grid().model()->rowCount(), 10'000'000);
    editor.click("results.later");
    editor.settle();
    QCOMPARE(editor.cell("rows", 0, 0), "2000");
    editor.enter("goTo", "99999999");
    QCOMPARE(editor.label("stretch"), "Scrolling through rows 20,000,001 to 25,000,000");
    QCOMPARE(editor.cell("rows", 4'999'999, 0) + ' ' + editor.cell("rows", 4'999'999, 1), "4999 4999");
    QVERIFY(!editor.find("results.later").isEnabled());
    editor.click("results.earlier");
    QCOMPARE(editor.grid().model()->headerData(0, Qt::Vertical), "10,000,001");
  }

  void moreRowsThanAnIntHoldsCanBeLookedAtAndLeft() {
    ResultsDriver editor;
    editor.openPairs(50'000);
    QCOMPARE(editor.label("caption"), "Pairs: 2,500,000,000 rows");
    QCOMPARE(editor.copyAll(), "untouched");
    QVERIFY(editor.label("message").contains("100,000 rows"));
    editor.clickHeader(0);
    QVERIFY(editor.label("notice").contains("can be sorted"));
    editor.clickHeader(0);
    editor.grid().goToRow(2'499'999'999);
    QCOMPARE(editor.grid().model()->headerData(9'999'999, Qt::Vertical), "2,500,000,000");
    QVERIFY(editor.window.results().isBusy());
    editor.clickNode("Same");
    QCOMPARE(editor.cell("rows", 7, 1), "7");
  }

  void sortAndFilterChangeOnlyTheView() {
    ResultsDriver editor;
    editor.openNumbers(30'000);
    const QString text = editor.text();
    editor.clickHeader(0);
    QCOMPARE(editor.grid().model()->headerData(0, Qt::Horizontal, RowsModel::kOrderRole),
             int{Qt::AscendingOrder});
    editor.clickHeader(0);
    QCOMPARE(editor.cell("rows", 0, 0), "30000");
    editor.enter("filter", "D7");
    QCOMPARE(editor.label("caption").section(": ", 1), "3,000 of 30,000 rows");
    editor.enter("goTo", "3000");
    QCOMPARE(editor.cell("rows", 2999, 0), "7");
    editor.clickHeader(0);
    editor.enter("filter", "n > 29998");
    QCOMPARE(editor.gridColumn("n"), (QStringList{"29999", "30000"}));
    editor.grid().setFocus();
    editor.press(Qt::Key_Down, Qt::AltModifier);
    QCOMPARE(editor.gridColumn("n"), (QStringList{"30000", "29999"}));
    editor.enter("filter", "nowhere");
    QCOMPARE(editor.label("notice"), "No rows match the filter “nowhere”.");
    QCOMPARE(editor.text(), text);
    editor.addFromPalette("LogForTesting");
    QCOMPARE(editor.find<QLineEdit>("results.filter").text(), "");
    QCOMPARE(editor.cell("rows", 0, 0), "1");
  }

  void twoQuickClicksSortDownwards() {
    ResultsDriver editor;
    editor.openNumbers(3);
    const QPoint name = editor.grid().horizontalHeader()->mapTo(&editor.window, QPoint(20, 10));
    QTest::mouseDClick(editor.window.windowHandle(), Qt::LeftButton, {}, name);
    editor.settle();
    QCOMPARE(editor.gridColumn("n"), (QStringList{"3", "2", "1"}));
  }

  void freshResultsKeepThePlaceInTheRows() {
    ResultsDriver editor;
    editor.openNumbers(30'000);
    editor.enter("goTo", "20000");
    editor.press(Qt::Key_F5);
    QCOMPARE(editor.grid().rowAt(0), 19'999);
    QCOMPARE(editor.cell("rows", 19'999, 0), "20000");
  }

  void aPartShowsUnderAChip() {
    ResultsDriver editor;
    editor.openPairs(3);
    editor.window.panels().dock->showPart({.part = JoinPart{}}, "A & B");
    editor.settle();
    QCOMPARE(editor.find<QPushButton>("results.chip").text(), "A && B");
    editor.click("results.chip");
    editor.settle();
    QVERIFY(!editor.find("results.chip").isVisible());
    QCOMPARE(editor.gridColumn("x").size(), 9);
  }

  void copiesAcrossPages() {
    ResultsDriver editor;
    editor.openNumbers(12'000);
    const QStringList lines = editor.copyAll().split('\n');
    QCOMPARE(lines.size(), 12'000);
    QCOMPARE(lines.last(), "12000\td0");
    QCOMPARE(editor.label("message"), "Copied 12,000 rows.");
    editor.enter("goTo", "9000");
    QCOMPARE(editor.label("message"), "");
    editor.press(Qt::Key_Right);
    editor.press(Qt::Key_Down, Qt::ShiftModifier);
    editor.press(Qt::Key_C, Qt::ControlModifier);
    QCOMPARE(QGuiApplication::clipboard()->text(), "d0\nd1");
  }

  void copiedTextStaysText() {
    ResultsDriver editor;
    editor.write("odd.csv", "=t,n\n=1+1,-5\n\" @a\",\n\"a\tb\"\"\",3\n");
    editor.drop({"odd.csv"});
    QCOMPARE(editor.copyAll(Qt::ControlModifier | Qt::ShiftModifier),
             "'=t\tn\n'=1+1\t-5\n' @a\t\n\"a\tb\"\"\"\t3");
  }

  void savesTheView() {
    ResultsDriver editor;
    editor.openNumbers(5000);
    editor.enter("filter", "n > 4998");
    editor.whenAskedForFile("last");
    editor.click("results.save");
    QTRY_COMPARE(editor.label("message"), "Saved 2 rows to last.csv.");
    QCOMPARE(editor.read("last.csv"), "n,digit\n4999,d9\n5000,d0\n");
  }

  void aSaveCanBeStopped() {
    ResultsDriver editor;
    editor.openPairs(10'000);
    editor.whenAskedForFile("pairs.csv");
    editor.click("results.save");
    editor.click("results.save");
    QTRY_COMPARE(editor.label("message"), "Stopped. Nothing was written to pairs.csv.");
    QVERIFY(!QFile::exists(editor.path("pairs.csv")));
  }

  void columnsAreProfiledOnlyWhileShown() {
    ResultsDriver editor;
    editor.write("c.csv", "qty,code\n1,10\n1,11\n4,12\n,oops\n");
    editor.drop({"c.csv"});
    QCOMPARE(editor.find<QTableView>("results.columns").model()->rowCount(), 0);
    editor.clickTab("Columns");
    QCOMPARE(editor.cell("columns", 0, ColumnsModel::kType), "integer");
    QCOMPARE(editor.cell("columns", 0, ColumnsModel::kNulls), "1 (25%)");
    QCOMPARE(editor.cell("columns", 0, ColumnsModel::kDistinct), "2");
    QCOMPARE(editor.cell("columns", 0, ColumnsModel::kRange).simplified(), "1 to 4");
    QVERIFY(editor.cell("columns", 0, ColumnsModel::kHistogram).endsWith("2; 0; 0; 1"));
    QCOMPARE(editor.cell("columns", 0, ColumnsModel::kTop).simplified(), "1 ×2, 4 ×1");
    QCOMPARE(editor.cell("columns", 1, ColumnsModel::kType), "text, as line 5 has “oops”");
    editor.write("c.csv", "other\n1\n");
    QTRY_COMPARE(editor.cell("columns", 0, ColumnsModel::kName), "other");
  }

  void noRowsNamesTheStepThatLostThem() {
    ResultsDriver editor;
    editor.openSteps(R"(    - {type: Create, name: Some, config: {elements: [{n: 1}]}}
    - {type: Filter, name: Strict, input: Some, config: {language: python, keep: n > 1}}
    - {type: Filter, name: Later, input: Strict, config: {language: python, keep: n > 0}}
)");
    editor.clickNode("Later");
    QCOMPARE(editor.label("notice"), "No rows get here, because none come out of Strict.");
  }

  void aProblemOffersItsFix() {
    ResultsDriver editor;
    editor.openSteps(R"(    - {type: Create, name: Some, config: {elements: [{total: 1}]}}
    - {type: Filter, name: Kept, input: Some, config: {language: python, keep: totl > 0}}
)");
    editor.clickTab("Problems (1)");
    editor.click("results.problems.0.fix");
    editor.settle();
    QVERIFY(editor.text().contains("total > 0"));
    QVERIFY(editor.window.results().problems().empty());
  }

  void followsADataFileOnDisk() {
    ResultsDriver editor;
    editor.openSteps("    - {type: ReadFromCsv, name: Data, config: {path: later/d.csv}}\n");
    editor.clickNode("Data");
    const auto rows = [&] { return editor.window.results().rowCount("Data").value_or(0); };
    QVERIFY(QDir(editor.path("")).mkdir("later"));
    editor.write("later/d.csv", "n\n1\n");
    QTRY_COMPARE(rows(), 1);
    for (const unsigned count : {2U, 3U}) {
      editor.write("new.csv", "n\n" + QByteArray("5\n").repeated(count));
      std::filesystem::rename(editor.path("new.csv").toStdString(), editor.path("later/d.csv").toStdString());
      QTRY_COMPARE(rows(), count);
    }
    editor.write("later/d.csv", "n\n7\n8\n9\n");
    QTRY_COMPARE(editor.cell("rows", 2, 0), "9");
    QVERIFY(QFile::remove(editor.path("later/d.csv")));
    QTRY_COMPARE(editor.window.results().problems().size(), 1);
  }

  void aRunIsSummedUpAndAnnounced() {
    ResultsDriver editor;
    editor.openSteps(R"(    - {type: Create, name: Some, config: {elements: [{n: 1}, {n: 2}, {n: 3}]}}
    - {type: Filter, name: Kept, input: Some, config: {language: python, keep: n > 1}}
    - {type: WriteToCsv, name: <b>Out, input: Kept, config: {path: out.csv}}
)");
    static QStringList announced;
    announced.clear();
    const auto previous = QAccessible::installUpdateHandler([](QAccessibleEvent* event) {
      if (event->type() == QAccessible::Announcement)
        announced.append(static_cast<QAccessibleAnnouncementEvent*>(event)->message());
    });
    editor.run();
    QAccessible::installUpdateHandler(previous);
    QCOMPARE(announced, QStringList{editor.label("headline")});
    QCOMPARE(editor.cell("steps", 0, 1), "3");
    QCOMPARE(editor.cell("steps", 1, 0) + editor.cell("steps", 1, 1), "Kept2");
    QVERIFY(editor.cell("steps", 1, 2).endsWith(" ms"));
    QVERIFY(editor.label("outputs").contains(">&lt;b&gt;Out wrote 2 rows"));

    QDesktopServices::setUrlHandler("file", this, "urlOpened");
    const QSignalSpy opened(this, &ResultsTest::urlOpened);
    editor.find("results.outputs").setFocus(Qt::TabFocusReason);
    editor.press(Qt::Key_Tab);
    editor.press(Qt::Key_Return);
    QDesktopServices::unsetUrlHandler("file");
    QCOMPARE(opened.value(0).value(0), QUrl::fromLocalFile(editor.path("out.csv")));
  }

  void aHugeLogStaysSmall() {
    ResultsDriver editor;
    editor.openNumbers(50'000);
    editor.addFromPalette("LogForTesting");
    editor.run();
    QCOMPARE(editor.find<QPlainTextEdit>("results.log").blockCount(), 1001);
    editor.write("numbers.csv", "n\n" + QByteArray(1'000'000, 'x') + '\n');
    editor.run();
    QVERIFY(editor.window.runner().record().logTruncated);
    QCOMPARE(editor.window.runner().record().log.size(), 64 * 1024);
  }

  void closingMidRunLeavesTheOldOutput() {
    QTemporaryDir outputs;
    QFile old(outputs.filePath("out.csv"));
    QVERIFY(old.open(QIODevice::WriteOnly) && old.write("old\n") == 4);
    old.close();
    {
      ResultsDriver editor;
      editor.openPairs(15'000, "    - {type: WriteToCsv, input: Pairs, config: {path: '" +
                                   old.fileName().toUtf8() + "'}}\n");
      editor.whenAskedPress(QMessageBox::Yes);
      editor.click("runButton");
      QCOMPARE(editor.label("headline"), "Running, with 225,000,000 rows to write…");
      QTRY_VERIFY(editor.window.runner().liveRows("Pairs") > 0);
      editor.whenAskedPress(QMessageBox::Cancel);
      QVERIFY(!editor.window.close());
      editor.whenAskedPress(QMessageBox::Yes);
      QVERIFY(editor.window.close());
    }
    QCOMPARE(QDir(outputs.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
             QStringList{"out.csv"});
    QCOMPARE(old.size(), 4);
  }
};

const bool kResultsTestAdded = addTopic<ResultsTest>();

}  // namespace tenon::ui

#include "results_test.moc"
