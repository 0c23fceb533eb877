// The form of a step that reads a file, and files of each kind dropped on the canvas.
#include <QApplication>
#include <QLabel>
#include <QMenu>
#include <QTest>

#include "tests/ui/editor_driver.hpp"

namespace tenon::ui {

class ReadersTest : public QObject {
  Q_OBJECT

  /// With a `-` before each one that is dimmed.
  static QStringList rawLines(EditorDriver& editor) {
    const QAbstractItemModel& table = *editor.find<QTableView>("inspector.rawLines").model();
    QStringList lines;
    for (int row = 0; row < table.rowCount(); ++row) {
      const QModelIndex line = table.index(row, 0);
      lines.append((line.flags().testFlag(Qt::ItemIsEnabled) ? "" : "-") + line.data().toString());
    }
    return lines;
  }

 private Q_SLOTS:
  void findingsShowAndCanBeOverridden() {
    EditorDriver editor;
    editor.write("stock.csv", "Stock report\n\nsku;name;qty\n1;Elm;4\n2;Oak;5\n");
    editor.drop({"stock.csv"});
    QCOMPARE(editor.find<QLineEdit>("inspector.delimiter").placeholderText(), "Found: semicolon");
    QCOMPARE(editor.find<QLineEdit>("inspector.skiprows").placeholderText(), "Found: 2");
    QCOMPARE(rawLines(editor), (QStringList{"-Stock report", "-", "sku;name;qty", "1;Elm;4", "2;Oak;5"}));

    editor.replaceText("inspector.skiprows", "3");
    QCOMPARE(rawLines(editor).value(2), "-sku;name;qty");
    QVERIFY(editor.text().contains("skiprows: 3"));
    QVERIFY(!editor.gridHeader().contains("sku"));

    editor.replaceText("inspector.skiprows", "[0, 1, 3]");
    QCOMPARE(rawLines(editor), (QStringList{"-Stock report", "-", "sku;name;qty", "-1;Elm;4", "2;Oak;5"}));
    QCOMPARE(editor.gridColumn("name"), QStringList{"Oak"});
    QVERIFY(!editor.find<QTableView>("inspector.rawLines").viewport()->visibleRegion().isEmpty());
    editor.addFromPalette("Filter");
    QVERIFY(!editor.find("inspector.rawLines").isVisible());
  }

  void rawLinesShowForAFileThatCannotBeRead() {
    EditorDriver editor;
    editor.write("old.csv", "name\tcity\nAda\tK\xf6ln\n");
    editor.drop({"old.csv"});
    QCOMPARE(rawLines(editor), (QStringList{"name→city", "Ada→K\uFFFDln"}));
    editor.replaceText("inspector.encoding", "cp1252");
    QCOMPARE(rawLines(editor).value(1), "Ada→Köln");
    QCOMPARE(editor.gridColumn("city"), QStringList{"Köln"});
  }

  void eachWarningHasItsOwnFix() {
    EditorDriver editor;
    editor.write("sales.csv", "Sales report\n\nfirm,n\nElm,1\nOak,2\nTotal,3\n");
    editor.drop({"sales.csv"});
    QVERIFY(!editor.find<QLabel>("inspector.path.problem").text().contains("Total"));
    QVERIFY(editor.find<QLabel>("inspector.path.problem.1").text().contains("Total"));
    editor.click("inspector.path.problem.1.fix");
    editor.settle();
    QVERIFY2(editor.text().contains("skipfooter: 1") && !editor.text().contains("skiprows"),
             qPrintable(editor.text()));
    QVERIFY(!editor.find("inspector.path.problem.1").isVisible());
  }

  void sheetsAreListedEvenIfTheNameIsWrong() {
    EditorDriver editor;
    const QString keys = editor.write("keys.csv", "k\nElm\n");
    QCOMPARE(editor
                 .runCommandLine({"join", keys, editor.write("n.csv", "k,n\nElm,4\n"), "--on", "k", "-o",
                                  editor.path("book.xlsx")})
                 .code,
             0);
    editor.drop({"book.xlsx"});
    editor.replaceText("inspector.sheet", "March");
    QVERIFY(editor.window.results().hasProblem("book", "unknown-sheet"));
    editor.click("inspector.sheet.list");
    editor.settle();
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QVERIFY(menu != nullptr);
    QCOMPARE(menu->actions().size(), 1);
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions()[0]).center());
    editor.settle();
    QCOMPARE(editor.find<QLineEdit>("inspector.sheet").text(), "Sheet1");
    QCOMPARE(editor.gridColumn("n"), QStringList{"4"});
  }

  void rareOptionsWaitUntilAskedFor() {
    EditorDriver editor;
    editor.write("n.csv", "n\n1\n");
    editor.drop({"n.csv"});
    QVERIFY(editor.find("inspector.delimiter").isVisible());
    QVERIFY(!editor.find("inspector.encoding").isVisible());
    editor.click("inspector.more");
    editor.settle();
    editor.replaceText("inspector.encoding", "utf-8");
    QVERIFY2(editor.text().contains("encoding: utf-8"), qPrintable(editor.text()));
    editor.click("inspector.more");
    QVERIFY(editor.find("inspector.encoding").isVisible());
    QVERIFY(!editor.find("inspector.columns").isVisible());
  }

  void aWholeSetOfShardsIsOneSource() {
    const QStringList shards{"out.csv-00000-of-00003", "out.csv-00001-of-00003", "out.csv-00002-of-00003"};
    EditorDriver editor;
    for (int index = 0; index < shards.size(); ++index)
      editor.write(shards[index], "n\n" + QByteArray::number(index) + '\n');
    editor.drop(shards);
    QCOMPARE(editor.window.document().graph().steps.size(), 1U);
    QCOMPARE(editor.window.document().currentStep(), "out");
    QCOMPARE(editor.gridColumn("n"), (QStringList{"0", "1", "2"}));

    editor.drop(shards.first(2));
    QCOMPARE(editor.window.document().graph().steps.size(), 3U);
    QCOMPARE(editor.gridColumn("n"), QStringList{"1"});
  }

  void eachFormatCanBeDropped_data() {
    QTest::addColumn<QString>("file");
    QTest::newRow("packed") << "rows.csv.gz";
    for (const TransformSpec& spec : transformSpecs())
      if (spec.plainSink && spec.type != "WriteToText")
        QTest::newRow(spec.type.c_str()) << QString::fromStdString("rows" + spec.extensions.front());
  }
  void eachFormatCanBeDropped() {
    QFETCH(QString, file);
    EditorDriver editor;
    const QString keys = editor.write("keys.csv", "k\nElm\n");
    QCOMPARE(editor
                 .runCommandLine({"join", keys, editor.write("n.csv", "k,n\nElm,4\n"), "--on", "k", "-o",
                                  editor.path(file)})
                 .code,
             0);
    editor.drop({file});
    QCOMPARE(editor.window.document().currentStep(), "rows");
    QCOMPARE(editor.gridColumn("n"), QStringList{"4"});
  }

  void theGridNamesRowsAndLists() {
    EditorDriver editor;
    editor.write("a.jsonl", R"({"at": {"x": 1}, "tags": [1]})");
    editor.drop({"a.jsonl"});
    const QAbstractItemModel& rows = *editor.find<QTableView>("results.rows").model();
    QCOMPARE(rows.headerData(0, Qt::Horizontal, RowsModel::kTypeRole).toString(), "row");
    QCOMPARE(rows.headerData(1, Qt::Horizontal, RowsModel::kTypeRole).toString(), "list");
  }
};

const bool kReadersTestAdded = addTopic<ReadersTest>();

}  // namespace tenon::ui

#include "readers_test.moc"
#include "ui/results/rows_model.hpp"
