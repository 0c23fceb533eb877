// Files that are no workbooks, damaged ones, and ones past the limits.
#include <QTest>
#include <random>

#include "tests/excel/workbooks.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

ZipParts smallWorkbook() { return workbookOf(rowsOfGrid("a,b/1,x/2,y")); }

std::string zipped(const ZipParts& parts) {
  const Workspace workspace;
  writeZip(workspace.path("in.xlsx"), parts);
  return workspace.read("in.xlsx");
}

Reading readBytes(std::string_view bytes) {
  Workspace workspace;
  workspace.write("in.xlsx", bytes);
  return readWorkbook(workspace);
}

// Changes the size that the archive's directory lists for the sheet.
std::string withListedSize(std::string bytes, std::uint32_t size) {
  constexpr std::size_t kSizeBeforeName = 22;
  std::memcpy(&bytes[bytes.rfind(kFirstSheet) - kSizeBeforeName], &size, sizeof size);
  return bytes;
}

}  // namespace

class ExcelBadInputTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void namesWhatTheFileIs() {
    QCOMPARE(readBytes("").rows, "empty-file at in.xlsx");
    QCOMPARE(readBytes("a,b\n1,2\n").rows, "not-xlsx at in.xlsx");
    QCOMPARE(readBytes(zipped({{"content.xml", "<a/>"}})).rows, "not-xlsx at in.xlsx");
    const Reading old = readBytes("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1" + std::string(600, '\0'));
    QVERIFY(old.message.contains(".xls ") && old.message.contains("password"));
  }

  void refusesEveryTruncation() {
    const std::string whole = zipped(smallWorkbook());
    for (std::size_t size = 4; size < whole.size(); size += 37)
      QCOMPARE(readBytes(whole.substr(0, size)).rows, "bad-xlsx at in.xlsx");
  }

  void changedByteNeverChangesTheRows() {
    const std::string whole = zipped(smallWorkbook());
    const std::string rows = readBytes(whole).rows;
    std::mt19937 random(1);
    for (int round = 0; round < 300; ++round) {
      std::string bytes = whole;
      bytes[random() % bytes.size()] ^= static_cast<char>(1U << (random() % 8));
      const std::string outcome = readBytes(bytes).rows;
      QVERIFY2(outcome == rows || outcome.contains(" at in.xlsx"), outcome.c_str());
    }
  }

  void listsTheSheets() {
    const Reading reading = readWorkbook(smallWorkbook(), "sheet: Orders");
    QCOMPARE(reading.rows, "unknown-sheet at in.xlsx");
    QVERIFY(reading.message.contains("'Data'"));
  }

  void refusesBadOptions() {
    for (const char* options : {"range: A5", "range: B1:A5", "range: A5:B1", "range: A0:B2", "range: A1:XFE",
                                "range: A1:B1048577", "range: '1:5'", "skipfooter: -1"})
      QVERIFY2(readWorkbook(smallWorkbook(), options).rows.starts_with("bad-option at pipeline:3"), options);
    QCOMPARE(readWorkbook(smallWorkbook(), "range: D1:F").rows, "empty-file at in.xlsx");
  }

  void refusesBadCells() {
    for (const char* row : {"<c t='s'><v>0</v></c>", "<c r='XFE2'><v>1</v></c>", "<c r='B2'/><c r='A2'/>",
                            "<c t='what'><v>1</v></c>", "<c r='A1'/>"})
      QCOMPARE(readWorkbook(workbookOf(rowsOfGrid("v") + "<row>" + row + "</row>")).rows,
               "bad-xlsx at in.xlsx:2");
    QCOMPARE(readWorkbook(workbookOf("<row><c></row>")).rows, "bad-xlsx at in.xlsx");
  }

  void refusesEntitiesAndDeepNesting() {
    ZipParts parts = workbookOf(rowsOfGrid("v/&a;"));
    parts[kFirstSheet].insert(0, "<!DOCTYPE worksheet [<!ENTITY a 'aaaa'>]>");
    QVERIFY(readWorkbook(parts).message.contains("document type"));
    QVERIFY(readWorkbook(workbookOf(QString("<a>").repeated(300).toStdString())).message.contains("deep"));
  }

  void refusesInflationWhateverIsListed() {
    const std::string bytes = zipped(workbookOf(rowsOfGrid("v/1") + std::string(100'000, ' ')));
    QCOMPARE(readBytes(withListedSize(bytes, 101 << 20)).rows, "too-large at in.xlsx");
    QVERIFY(readBytes(withListedSize(bytes, 1000)).message.contains("cannot be unpacked"));
  }

  void lastCellOfTheSheetIsOnlyANote() {
    const ZipParts parts =
        workbookOf(rowsOfGrid("v/1") + "<row r='1048576'><c r='XFD1048576'><v>2</v></c></row>");
    const Reading reading = readWorkbook(parts);
    QCOMPARE(reading.rows, "{\"v\":1}\n");
    QVERIFY(reading.message.contains("XFD1048576"));
    QVERIFY(readWorkbook(parts, "range: A1:XFD1048576").rows.ends_with("\"column_16384\":2}\n"));
  }

  void refusesAHeaderThatRepeatsAVastText() {
    ZipParts parts =
        workbookOf("<row>" + QString("<c t='s'><v>0</v></c>").repeated(16384).toStdString() + "</row>");
    parts["xl/sharedStrings.xml"] = "<sst><si><t>" + std::string(1 << 20, 'x') + "</t></si></sst>";
    QCOMPARE(readWorkbook(parts).rows, "too-large at in.xlsx:1");
  }

  void refusesAVastSparseTable() {
    const std::string rows =
        rowsOfGrid("v") + QString("<row><c><v>1</v></c></row>").repeated(70'000).toStdString();
    QCOMPARE(readWorkbook(workbookOf(rows + "<row><c r='XFD70002'><v>1</v></c></row>"), "range: A1:XFD").rows,
             "too-large at in.xlsx");
  }
};

QTEST_GUILESS_MAIN(ExcelBadInputTest)
#include "excel_bad_input_test.moc"
