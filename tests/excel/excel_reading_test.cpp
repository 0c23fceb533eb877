// What the cells of a workbook mean, and where on a sheet its table is.
#include <QTest>

#include "tests/excel/workbooks.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

constexpr const char* kData = TENON_SOURCE_DIR "/../shared/data/xlsx";

// A column named `v`.
ZipParts columnOf(const QStringList& cells, const QStringList& formats = {}) {
  return workbookOf(rowsOfGrid("v") + "<row>" + cells.join("</row><row>").toStdString() + "</row>", {},
                    formats);
}

// The values of that column as JSON, with commas between them.
QString valuesOf(const Reading& reading) {
  return QString::fromStdString(reading.rows).remove("{\"v\":").replace("}\n", ",").chopped(1);
}

Reading readPublic(const std::string& file, const std::string& sheet) {
  Workspace workspace;
  std::filesystem::copy_file(std::filesystem::path(kData) / file, workspace.path("in.xlsx"));
  return readWorkbook(workspace, "sheet: " + sheet);
}

}  // namespace

class ExcelReadingTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void formatSaysWhatANumberIs_data() {
    QTest::addColumn<QString>("format");
    QTest::addColumn<QString>("number");
    QTest::addColumn<QString>("expected");
    const auto add = [](const char* format, const char* number, const char* expected) {
      QTest::addRow("%s as %s", number, format) << format << number << expected;
    };
    add("14", "45292", R"(v:date "2024-01-01")");
    add("31", "45292", R"(v:date "2024-01-01")");
    add("14", "1", R"(v:date "1900-01-01")");
    add("14", "59", R"(v:date "1900-02-28")");
    add("14", "61", R"(v:date "1900-03-01")");
    add("14", "-1", R"(v:date "1899-12-29")");
    add("14", "2958465", R"(v:date "9999-12-31")");
    add("14", "2958466", "v:integer 2958466");
    add("14", "45292.5", R"(v:local-timestamp "2024-01-01T12:00:00")");
    add("22", "45292", R"(v:local-timestamp "2024-01-01T00:00:00")");
    add("22", "45292.999999999", R"(v:local-timestamp "2024-01-02T00:00:00")");
    add("[$-409]d\\ mmm\\ yyyy;@", "45292", R"(v:date "2024-01-01")");
    add("yyyy\"年\"m\"月\"", "45292", R"(v:date "2024-01-01")");
    add("h:mm AM/PM", "0.479166666666667", R"(v:time "11:30:00")");
    add("mm:ss.0", "1.7361111111111111E-5", R"(v:time "00:00:01.5")");
    add("20", "45292.25", R"(v:local-timestamp "2024-01-01T06:00:00")");
    add("[h]:mm", "1.5625", R"(v:text "37:30:00")");
    add("00000", "420", R"(v:text "00420")");
    add("00000", "1234567", R"(v:text "1234567")");
    add("00000\\-0000", "4201234", R"(v:text "00420-1234")");
    add("0.00", "420", "v:integer 420");
    add("0 \"days\"", "3", "v:integer 3");
    add("[Red]#,##0_s\\m", "3", "v:integer 3");
    add("0.00E+00", "1E+3", "v:integer 1000");
    add("General", "4.2999999999999998", "v:number 4.3");
    add("9", "0.25", "v:number 0.25");
    add("1", "9007199254740993", "v:integer 9007199254740993");
    add("1", "12345678901234567891", R"(v:text "12345678901234567891")");
  }
  void formatSaysWhatANumberIs() {
    QFETCH(QString, format);
    QFETCH(QString, number);
    const Reading reading = readWorkbook(columnOf({"<c s='1'><v>" + number + "</v></c>"}, {format}));
    QTEST(QString::fromStdString(reading.fields) + ' ' + valuesOf(reading), "expected");
  }

  void countsFrom1904() {
    ZipParts parts = columnOf({"<c s='1'><v>0</v></c>", "<c s='1'><v>43830</v></c>"}, {"14"});
    replaceAll(parts["xl/workbook.xml"], "<sheets>", "<workbookPr date1904='true'/><sheets>");
    QCOMPARE(valuesOf(readWorkbook(parts)), R"("1904-01-01","2024-01-01")");
  }

  void datesAmongTimestampsGainMidnight() {
    const auto parts = columnOf({"<c s='1'><v>45292</v></c>", "<c s='2'><v>45292.5</v></c>"}, {"14", "22"});
    QCOMPARE(valuesOf(readWorkbook(parts)), R"("2024-01-01T00:00:00","2024-01-01T12:00:00")");
  }

  void readsEveryKindOfText() {
    ZipParts parts =
        columnOf({"<c t='s'><v>0</v></c>", "<c t='s'><v>1</v></c>", "<c t='s'><v>2</v></c>",
                  "<c t='inlineStr'><is><r><t>in</t></r> <r><t>line</t></r></is></c>",
                  "<c t='str'><f>A2&amp;1</f><v>a&lt;1</v></c>", "<c t='str'><f>A9</f><v></v></c>"});
    parts["xl/sharedStrings.xml"] =
        "<sst><si><r><rPr><b/></rPr><t>bo</t></r><r><t xml:space='preserve'>ld </t></r></si>"
        "<si><t>東京</t><rPh><t>トウキョウ</t></rPh></si>"
        "<si><t>a_x000D__x005F_x000D__xD83D__xDE00__xD800__x12_</t></si></sst>";
    QCOMPARE(valuesOf(readWorkbook(parts)), R"("bold ","東京","a\r_x000D_😀�_x12_","inline","a<1")");
  }

  void readsStrictFormWithPrefixes() {
    ZipParts parts = columnOf({"<c t='d' s='1'><v>2024-02-29T00:00:00</v></c>"}, {"14"});
    for (auto& [name, xml] : parts) {
      replaceAll(xml, "schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml");
      replaceAll(xml, "schemas.openxmlformats.org/officeDocument/2006", "purl.oclc.org/ooxml/officeDocument");
      replaceAll(xml, "xmlns=", "xmlns:x=");
      replaceAll(xml, "<", "<x:");
      replaceAll(xml, "<x:/", "</x:");
    }
    QCOMPARE(valuesOf(readWorkbook(parts)), R"("2024-02-29")");
  }

  void typeComesFromEveryCell_data() {
    QTest::addColumn<QString>("cells");
    QTest::addColumn<QString>("expected");
    const auto add = [](const char* cells, const char* expected) {
      QTest::newRow(cells) << cells << expected;
    };
    add("1/2.5", "1.0,2.5");
    add("1/2.5/17B", R"("1","2.5","17B")");
    add("'1/'2", "1,2");
    add("NA", R"("NA")");
    add("1/'2/NA/ /#DIV", "1,2,null,null,null");
    add("42/'042", R"("42","042")");
    add("1.1/'1.10", R"("1.1","1.10")");
    add("0.5/9007199254740993", R"("0.5","9007199254740993")");
    add("0.5/97345300000000000", "0.5,9.73453e+16");
    add("x/NA/#REF!", R"("x","NA",null)");
  }
  void typeComesFromEveryCell() {
    QFETCH(QString, cells);
    QTEST(valuesOf(readWorkbook(workbookOf(rowsOfGrid("v/" + cells)))), "expected");
  }

  void textMarkedAsSuchStaysText() {
    const QStringList cells{"<c s='1' t='inlineStr'><is><t>1</t></is></c>"};
    QCOMPARE(readWorkbook(columnOf(cells, {"49"})).fields, "v:text");
    ZipParts quoted = columnOf(cells, {"1"});
    QCOMPARE(readWorkbook(quoted).fields, "v:integer");
    replaceAll(quoted["xl/styles.xml"], "<xf ", "<xf quotePrefix='1' ");
    QCOMPARE(readWorkbook(quoted).fields, "v:text");
  }

  void errorsAreNullWithAWarning() {
    const ZipParts parts =
        columnOf({"<c t='b'><v>1</v></c>", "<c t='e'><v>#N/A</v></c>", "<c t='e'><v>#REF!</v></c>"});
    const Reading reading = readWorkbook(parts);
    QCOMPARE(valuesOf(reading), "true,null,null");
    QCOMPARE(reading.found, "range=A1:A errors_as_null=true?");
    QVERIFY(reading.message.contains("A4"));
    QCOMPARE(readWorkbook(parts, "errors_as_null: true").message, "");
    QCOMPARE(readWorkbook(parts, "errors_as_null: false").rows, "error-cell at in.xlsx:4");
  }

  void formulaNeedsItsResult() {
    const ZipParts parts =
        workbookOf(rowsOfGrid("v,w/1,2") + "<row><c><v>3</v></c><c><f>A3+1</f><v/></c></row>");
    QCOMPARE(readWorkbook(parts).rows, "uncomputed-formula at in.xlsx:3");
    QCOMPARE(valuesOf(readWorkbook(parts, "columns: {v: integer}")), "1,3");

    ZipParts zeros = columnOf({"<c><f>1+1</f><v>0</v></c>"});
    QCOMPARE(valuesOf(readWorkbook(zeros)), "0");
    replaceAll(zeros["xl/workbook.xml"], "</sheets>", "</sheets><calcPr fullCalcOnLoad='1'/>");
    QCOMPARE(readWorkbook(zeros).rows, "uncomputed-formula at in.xlsx:2");
  }

  void columnsDeclareTypes() {
    const ZipParts parts = workbookOf(rowsOfGrid("id,Unit Price,day/1,'1.50,2024-01-31/2,2,NA"));
    QCOMPARE(
        readWorkbook(parts,
                     "columns: {id: string, price: {type: number, from: Unit Price}, "
                     "day: {type: string, format: date}}")
            .rows,
        "{\"id\":\"1\",\"price\":1.5,\"day\":\"2024-01-31\"}\n{\"id\":\"2\",\"price\":2.0,\"day\":null}\n");
    QCOMPARE(readWorkbook(parts, "columns: {day: integer}").rows, "wrong-type at in.xlsx:2");
  }

  void namesColumnsAsCsvDoes() {
    QCOMPARE(readWorkbook(workbookOf(rowsOfGrid("v, v ,,v_2,2024/a,b,c,d,1"))).fields,
             "v:text v_3:text column_3:text v_2:text 2024:integer");
    const ZipParts bare = workbookOf(rowsOfGrid("1,a/2,b"));
    QCOMPARE(readWorkbook(bare).found, "range=A1:B header=true?");
    QCOMPARE(readWorkbook(bare, "header: false").rows,
             "{\"column_1\":1,\"column_2\":\"a\"}\n{\"column_1\":2,\"column_2\":\"b\"}\n");
  }

  void mergedCellsFillDown() {
    const auto parts =
        workbookOf(rowsOfGrid("v,n/north,1/,2//,3/,4"), "<mergeCells><mergeCell ref='A2:A5'/></mergeCells>");
    QCOMPARE(valuesOf(readWorkbook(parts, "columns: {v: string}")), R"("north","north","north",null)");
  }

  void takesFirstVisibleSheetWithData() {
    ZipParts parts = workbookOf(rowsOfGrid("v/hidden"));
    parts["xl/worksheets/sheet2.xml"] = workbookOf("<row><c s='0'/></row>")[kFirstSheet];
    parts["xl/worksheets/sheet3.xml"] = workbookOf(rowsOfGrid("v/shown"))[kFirstSheet];
    replaceAll(parts["xl/workbook.xml"], "/></sheets>",
               " state='hidden'/><sheet name='Blank' r:id='rId2'/><sheet name='2024' r:id='rId3'/></sheets>");
    QCOMPARE(readWorkbook(parts).found, "sheet=2024 range=A1:A");
    QCOMPARE(valuesOf(readWorkbook(parts, "sheet: 2024")), R"("shown")");
    QCOMPARE(valuesOf(readWorkbook(parts, "sheet: Data")), R"("hidden")");
    QCOMPARE(readWorkbook(parts, "sheet: Blank").rows, "empty-file at in.xlsx");
  }

  void passesOverACoverPage() {
    ZipParts parts = workbookOf(rowsOfGrid("Sales report//Made by me"));
    QCOMPARE(readWorkbook(parts).fields, "Sales report:text");
    parts["xl/worksheets/sheet2.xml"] = workbookOf(rowsOfGrid("v/1"))[kFirstSheet];
    replaceAll(parts["xl/workbook.xml"], "</sheets>", "<sheet name='Sales' r:id='rId2'/></sheets>");
    QCOMPARE(readWorkbook(parts).found, "sheet=Sales? range=A1:A");
    parts[kFirstSheet] = workbookOf(rowsOfGrid("code/DE"))[kFirstSheet];
    QCOMPARE(readWorkbook(parts).fields, "code:text");
  }

  void findsTheTable_data() {
    QTest::addColumn<QString>("grid");
    QTest::addColumn<QString>("found");
    QTest::addColumn<int>("rowCount");
    const auto add = [](const char* name, const char* grid, const char* found, int rowCount) {
      QTest::newRow(name) << grid << found << rowCount;
    };
    add("header alone", "a,b", "range=A1:B", 0);
    add("offset", "//,a,b/,1,2", "range=B3:C", 1);
    add("blank rows", "a,b//1,2///3,4", "range=A1:B", 2);
    add("title", "Sales/a,b/1,2", "range=A2:B?", 1);
    add("title over texts", "Sales//a,b/x,y", "range=A3:B?", 1);
    add("title over one column", "Sales//a/1/2", "range=A3:A?", 2);
    add("labels", "Report:,Sales/Year:,2024//a,b/1,2/3,4", "range=A4:B?", 2);
    add("header of groups", "who,how,much/a,b,c,d/x,1,2,3", "range=A2:D?", 1);
    add("units", "a,b/,kg/x,1/y,2", "range=A1:B header=true?", 3);
    add("unnamed index", ",v/0,5/1,6", "range=A1:B", 2);
    add("unnamed index of texts", ",b,c/x,y,z/u,v,w", "range=A1:C", 2);
    add("sparse rows", "a,b,c,d/1/,2/x,,,", "range=A1:D", 3);
    add("last row half empty", "a,b/x,1/y,2/z", "range=A1:B", 3);
    add("last row has no key", "a,b/1,x/2,y/,z", "range=A1:B", 3);
    add("empty column inside", "a,,b/1,,2", "range=A1:C", 1);
    add("note beside", "a,b/1,2,,see me/3,4", "range=A1:B?", 2);
    add("note after a gap", "a,b/x,1/y//by me", "range=A1:B skipfooter=1?", 2);
    add("note under numbers", "a,b/1,x/2,y/by me", "range=A1:B skipfooter=1?", 2);
    add("source", "a,b/x,1/Source: me", "range=A1:B skipfooter=1?", 1);
    add("total and note", "a,b/x,1/y,2/Total:,3//by me", "range=A1:B skipfooter=2?", 2);
    add("a firm named Total", "a,b/Shell,NL/Total,FR", "range=A1:B", 2);
    add("a total that is no sum", "a,b/Shell,5/BP,6/Total,4", "range=A1:B skipfooter=0?", 3);
    add("preamble", "Account,123/From,May//day,sum/1,5/2,6", "range=A4:B?", 2);
    add("preamble over a wider table", "Bank,Ours/Account,123//a,b,c/1,x,5/2,y,6", "range=A4:C?", 2);
    add("second table", "a,b/1,2//c,d/3,4", "range=A1:B skipfooter=0?", 3);
  }
  void findsTheTable() {
    QFETCH(QString, grid);
    const ZipParts parts = workbookOf(rowsOfGrid(grid));
    const Reading reading = readWorkbook(parts);
    QTEST(QString::fromStdString(reading.found), "found");
    QTEST(static_cast<int>(std::ranges::count(reading.rows, '\n')), "rowCount");

    const QString options =
        QString::fromStdString(reading.found).remove('?').replace(' ', ", ").replace('=', ": ");
    const Reading confirmed = readWorkbook(parts, options.toStdString());
    QCOMPARE(confirmed.rows, reading.rows);
    QCOMPARE(confirmed.message, "");
  }

  void leavesOutATotalWithAFormula() {
    ZipParts parts = workbookOf(rowsOfGrid("a,v/x,1/y,3/Total,2"));
    replaceAll(parts[kFirstSheet], "<v>2</v>", "<f>AVERAGE(B2:B3)</f><v>2</v>");
    QCOMPARE(readWorkbook(parts).found, "range=A1:B skipfooter=1?");
  }

  void patternPassesOverALockFile() {
    Workspace workspace;
    writeZip(workspace.path("a.xlsx"), workbookOf(rowsOfGrid("v/1")));
    workspace.write("~$a.xlsx", "Ann");
    QCOMPARE(workspace.rows(workspace.request(
                 "pipeline: {transforms: [{type: ReadFromExcel, config: {path: '*.xlsx'}}]}")),
             "{\"v\":1}\n");
  }

  void rangeAndFooterChooseRows() {
    const ZipParts parts = workbookOf(rowsOfGrid("Title/w,v/0,1/0,2//0,3/beside/0,4"));
    QCOMPARE(valuesOf(readWorkbook(parts, "range: B2:B4")), "1,2");
    QCOMPARE(valuesOf(readWorkbook(parts, "range: $b$2:$z")), "1,2,3,4");
    QCOMPARE(valuesOf(readWorkbook(parts, "range: B:B, skipfooter: 2")), "1,2");
    QCOMPARE(readWorkbook(parts, "range: B:B, skipfooter: 9").rows, "");
  }

  void laterErrorNamesTheSheetsRow() {
    Workspace workspace;
    writeZip(workspace.path("in.xlsx"), workbookOf(rowsOfGrid("Title//a,b/1,1///1,0")));
    QCOMPARE(workspace.rows(workspace.request(R"(
pipeline:
  type: chain
  transforms:
    - {type: ReadFromExcel, config: {path: in.xlsx}}
    - {type: MapToFields, config: {language: python, fields: {c: a // b}}}
)")),
             "division-by-zero at in.xlsx:7");
  }

  void seesTheFileSavedAgain() {
    Workspace workspace;
    writeZip(workspace.path("in.xlsx"), workbookOf(rowsOfGrid("v/1")));
    QCOMPARE(valuesOf(readWorkbook(workspace)), "1");
    writeZip(workspace.path("in.xlsx"), workbookOf(rowsOfGrid("v/2/3")));
    QCOMPARE(valuesOf(readWorkbook(workspace)), "2,3");
  }

  void readsPublicWorkbooks() {
    if (!std::filesystem::exists(kData)) QSKIP("../shared/data is not there");
    for (const char* sheet : {"arts", "other"}) {
      const Reading deaths = readPublic("deaths.xlsx", sheet);
      QCOMPARE(deaths.found, "range=A5:F? skipfooter=4?");
      QCOMPARE(
          deaths.fields,
          "Name:text Profession:text Age:integer Has kids:boolean Date of birth:date Date of death:date");
      QCOMPARE(sortedLines(deaths.rows).size(), 10);
    }
    QVERIFY(readPublic("deaths.xlsx", "arts")
                .rows.contains(R"(69,"Has kids":true,"Date of birth":"1947-01-08")"));
    for (const auto& [file, sheet, rowCount] :
         std::vector<std::tuple<std::string, std::string, int>>{{"datasets.xlsx", "mtcars", 32},
                                                                {"datasets.xlsx", "chickwts", 71},
                                                                {"datasets.xlsx", "quakes", 1000},
                                                                {"type-me.xlsx", "logical_coercion", 10},
                                                                {"type-me.xlsx", "numeric_coercion", 7},
                                                                {"type-me.xlsx", "date_coercion", 7},
                                                                {"type-me.xlsx", "text_coercion", 6}}) {
      const Reading reading = readPublic(file, sheet);
      QCOMPARE(sortedLines(reading.rows).size(), rowCount);
      QCOMPARE(reading.message, "");
    }
    QVERIFY(readPublic("type-me.xlsx", "date_coercion").rows.contains("\"2016-04-28T11:30:00\""));
  }
};

QTEST_GUILESS_MAIN(ExcelReadingTest)
#include "excel_reading_test.moc"
