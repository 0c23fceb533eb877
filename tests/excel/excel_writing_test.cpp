// What a written workbook holds, and that it reads back as the same rows.
#include <QTest>
#include <format>
#include <random>

#include "core/table/spelling.hpp"
#include "tests/excel/workbooks.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

// Writes the rows of `rows.jsonl` to `in.xlsx`, and returns the code of any error.
std::string convert(Workspace& workspace, const std::string& readOptions = {},
                    const std::string& writeOptions = {}, int threads = 0) {
  Request request = workspace.request(
      "pipeline:\n  type: chain\n  transforms:\n    - {type: ReadFromJson, config: {path: rows.jsonl, " +
      readOptions + "}}\n    - {type: WriteToExcel, config: {path: in.xlsx, " + writeOptions + "}}\n");
  request.threads = threads;
  request.chunkBytes = threads > 1 ? 256 : 0;
  const auto summary = workspace.engine.run(request, {});
  return summary ? "" : summary.error().front().code;
}

std::string randomText(std::mt19937_64& random) {
  static const std::vector<std::string> kPieces{"=1+1",
                                                "+1",
                                                "@x",
                                                "007",
                                                "42",
                                                " ",
                                                "\t",
                                                "\r\n",
                                                "\r",
                                                "\1",
                                                std::string(1, '\0'),
                                                "<&>",
                                                "\"",
                                                "_",
                                                "_x00",
                                                "0D_",
                                                "_x0041",
                                                "_x005F_",
                                                "\uFFFF",
                                                "😀",
                                                "键",
                                                "]]>",
                                                "true",
                                                "NA",
                                                "#N/A",
                                                "Total",
                                                "Source:",
                                                "2024-01-31"};
  std::string text;
  for (auto count = random() % 3 + 1; count > 0; --count) text += kPieces[random() % kPieces.size()];
  return text;
}

std::string randomDay(std::mt19937_64& random) {
  return std::format("{:04}-{:02}-{:02}", random() % 300 + 1800, random() % 12 + 1, random() % 28 + 1);
}

std::string randomClock(std::mt19937_64& random) {
  return std::format("{:02}:{:02}:{:02}{}", random() % 24, random() % 60, random() % 60,
                     std::array{"", ".5", ".001", ".999"}[random() % 4]);
}

std::string randomRow(std::mt19937_64& random) {
  std::string text;
  appendJsonString(text, randomText(random));
  const auto scale = static_cast<int>(random() % 200) - 100;
  const std::vector<std::pair<std::string, std::string>> values{
      {"text", text},
      {"whole", std::to_string(static_cast<std::int64_t>(random()) / (std::int64_t{1} << (random() % 63)))},
      {"real", doubleAsString(std::ldexp(static_cast<double>(random() >> 11U), scale))},
      {"flag", random() % 2 == 0 ? "true" : "false"},
      {"day", '"' + randomDay(random) + '"'},
      {"clock", '"' + randomClock(random) + '"'},
      {"local", '"' + randomDay(random) + 'T' + randomClock(random) + '"'},
      {"instant", '"' + randomDay(random) + 'T' + randomClock(random) + "Z\""}};
  const std::size_t filled = random() % values.size();
  std::string row;
  for (std::size_t c = 0; c < values.size(); ++c)
    row += std::format("{}\"{}\":{}", c == 0 ? '{' : ',', values[c].first,
                       c == filled || random() % 2 == 0 ? values[c].second : "null");
  return row + "}\n";
}

constexpr const char* kRandomColumns =
    "columns: {text: string, whole: integer, real: number, flag: boolean, day: {type: string, format: date}, "
    "clock: {type: string, format: time}, local: {type: string, format: local-timestamp}, "
    "instant: {type: string, format: timestamp}}";

}  // namespace

class ExcelWritingTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void randomTablesComeBack_data() {
    QTest::addColumn<int>("seed");
    for (int seed = 0; seed < 20; ++seed) QTest::addRow("%d", seed) << seed;
  }
  void randomTablesComeBack() {
    QFETCH(int, seed);
    std::mt19937_64 random(seed);
    std::string rows;
    for (int row = 0; row < 100; ++row) rows += randomRow(random);
    Workspace workspace;
    workspace.write("rows.jsonl", rows);
    QCOMPARE(convert(workspace, kRandomColumns, {}, 1), "");
    const Reading reading = readWorkbook(workspace);
    QCOMPARE(reading.rows, rows);
    QCOMPARE(reading.fields,
             "text:text whole:integer real:number flag:boolean day:date clock:time local:local-timestamp "
             "instant:timestamp");
    QCOMPARE(reading.message, "");

    const std::string bytes = workspace.read("in.xlsx");
    QCOMPARE(convert(workspace, kRandomColumns, {}, 4), "");
    QVERIFY(workspace.read("in.xlsx") == bytes);
  }

  void cellsAreOfTheirKind() {
    Workspace workspace;
    workspace.write("rows.jsonl",
                    R"({"t":"=1+1","big":9007199254740993,"n":999999999999999,"d":"2024-01-01"})");
    QCOMPARE(
        convert(workspace, "columns: {t: string, big: integer, n: integer, d: {type: string, format: date}}"),
        "");
    const std::string xml = readZipPart(workspace.path("in.xlsx"), kFirstSheet);
    for (const char* expected :
         {R"(<c r="A2" s="2" t="inlineStr"><is><t>=1+1</t></is></c>)",
          R"(<c r="B2" s="2" t="inlineStr"><is><t>9007199254740993</t></is></c>)",
          R"(<c r="C2" s="3"><v>999999999999999</v></c>)", R"(<c r="D2" s="4"><v>45292.0</v></c>)",
          R"(<c r="A1" s="1")", R"(state="frozen")", R"(<col min="2" max="2" width="18")"})
      QVERIFY2(xml.contains(expected), expected);
  }

  void columnsMakeDatesOfText() {
    Workspace workspace;
    workspace.write("rows.jsonl", R"({"a":"2024-01-31","b":"2024-01-31"})");
    QCOMPARE(convert(workspace, {}, "header: [b, c], columns: {b: {type: string, format: date}}"), "");
    QCOMPARE(readWorkbook(workspace).fields, "b:text c:date");
    QCOMPARE(convert(workspace, {}, "columns: {d: string}"), "unknown-field");
  }

  void namesSheetAndColumns() {
    Workspace workspace;
    workspace.write("rows.jsonl", R"({"a":1,"b":[1,2]})");
    QCOMPARE(convert(workspace, {}, "sheet: Q1 <R&D's>, header: [=id, list]"), "");
    const Reading reading = readWorkbook(workspace);
    QCOMPARE(reading.found, "sheet=Q1 <R&D's> range=A1:B");
    const std::string row = R"({"=id":1,"list":"[1,2]"})";
    QCOMPARE(reading.rows, row + '\n');
    for (const char* name : {"''", "a/b", "\"'a\"", "abcdefghijklmnopqrstuvwxyz123456"})
      QCOMPARE(convert(workspace, {}, std::string("sheet: ") + name), "bad-option");
  }

  void savesAViewWithNoRows() {
    Workspace workspace;
    workspace.write("rows.csv", "a,b\n");
    const Request request =
        workspace.request("pipeline:\n  transforms:\n    - {type: ReadFromCsv, config: {path: rows.csv}}\n");
    QCOMPARE(workspace.engine.saveRows(request, 0, {}, workspace.path("in.xlsx")).value(), 0U);
    const Reading reading = readWorkbook(workspace);
    QCOMPARE(reading.rows, "");
    QVERIFY(reading.fields.starts_with("a:") && reading.fields.contains(" b:"));
  }

  void refusesPastExcelsLimits() {
    Workspace workspace;
    const auto writeText = [&](const std::string& text) {
      workspace.write("rows.jsonl", "{\"a\":\"" + text + "\"}");
    };
    writeText(std::string(32767, 'x'));
    QCOMPARE(convert(workspace), "");
    writeText(std::string(32766, 'x') + "😀");
    QCOMPARE(convert(workspace), "too-large-for-excel");

    std::string rows = QString("{\"a\":null}\n").repeated(1048575).toStdString();
    workspace.write("rows.jsonl", rows);
    QCOMPARE(convert(workspace), "");
    const std::string old = workspace.read("in.xlsx");
    workspace.write("rows.jsonl", rows += "{\"a\":1}\n");
    QCOMPARE(convert(workspace), "too-large-for-excel");
    QVERIFY(workspace.read("in.xlsx") == old);
    QCOMPARE(workspace.fileNames(), QStringList({"in.xlsx", "rows.jsonl"}));
  }

  void refusesTooManyColumns() {
    const Workspace workspace;
    const SinkFactory& makeSink = findSpec("WriteToExcel")->plainSink;
    QVERIFY(makeSink(Schema(16384, {"a"}), workspace.path("in.xlsx"), {}) != nullptr);
    QVERIFY_THROWS_EXCEPTION(Failure, makeSink(Schema(16385, {"a"}), workspace.path("in.xlsx"), {}));
    QCOMPARE(workspace.fileNames(), QStringList());
  }
};

QTEST_GUILESS_MAIN(ExcelWritingTest)
#include "excel_writing_test.moc"
