// The types of nested values, declared columns, and what the reader says of a file's layout.
#include <QTest>
#include <format>
#include <random>

#include "core/table/spelling.hpp"
#include "tests/core/workspace.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

// Such as `{a:integer,b:[text]}`.
std::string spellType(const Field& field) {
  if (field.detail.form == Detail::Form::List) return '[' + spellType(field.detail.parts[0]) + ']';
  if (field.detail.form != Detail::Form::Row) return std::string(typeName(field.type));
  std::string text;
  for (const Field& part : field.detail.parts)
    text += (text.empty() ? "{" : ",") + part.name + ':' + spellType(part);
  return text + '}';
}

Request readJson(const Workspace& workspace, std::size_t chunkBytes, const std::string& options = {}) {
  Request request =
      workspace.request("pipeline: {transforms: [{type: ReadFromJson, config: {path: f" + options + "}}]}");
  request.chunkBytes = chunkBytes;
  request.threads = 3;
  return request;
}

StepReport lastReport(Workspace& workspace, const Request& request) {
  return workspace.engine.check(request).value().steps.back();
}

std::string awkwardString(std::mt19937& random) {
  constexpr std::array kPieces{"a", "\"", "\\", "\n", "\t",   "}",    "]", ",",
                               " ", "é",  "键", "😀", "\x01", "null", "1"};
  std::string text;
  while (random() % 4 != 0) text += kPieces[random() % kPieces.size()];
  std::string quoted;
  appendJsonString(quoted, text);
  return quoted;
}

// Marks with \x02 each place where white space may stand.
std::string awkwardValue(std::mt19937& random, int depth) {
  constexpr std::array kBare{
      "null", "true", "0", "-1", "1.50", "1e-7", "9007199254740993", "123456789012345678901234"};
  const auto kind = random() % (depth == 0 ? 2 : 4) + (depth == 0 ? 2 : 0);
  if (kind == 0 || depth > 3) return kBare[random() % kBare.size()];
  if (kind == 1) return awkwardString(random);
  std::string text = kind == 2 ? "[\x02" : "{\x02";
  for (std::size_t i = 0, count = random() % 4; i < count; ++i) {
    if (i > 0) text += ",\x02";
    if (kind == 3) text += awkwardString(random).insert(1, std::to_string(i)) + "\x02:\x02";
    text += awkwardValue(random, depth + 1) + '\x02';
  }
  return text + (kind == 2 ? ']' : '}');
}

std::string spaced(const std::string& text, const char* space) {
  return QByteArray::fromStdString(text).replace('\x02', space).toStdString();
}

}  // namespace

class JsonTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void shapeComesFromEveryRow_data() {
    QTest::addColumn<QByteArrayList>("values");
    QTest::addColumn<QByteArray>("type");
    const auto add = [](const char* type, const QByteArrayList& values) {
      QTest::newRow(values.join(' ').left(60)) << values << QByteArray(type);
    };
    add("{a:number,b:text,c:boolean}",
        {R"({"a":1,"b":"x"})", "null", R"({"b":null,"a":2.5})", R"({"c":true})"});
    add("[{k:[integer]}]", {"[]", R"([{"k":[]}])", R"([null,{"k":[1,9007199254740993]}])"});
    add("[empty]", {"[]", "[null]"});
    add("nested", {"[1]", R"(["x"])"});
    add("nested", {"[1]", R"({"item":1})"});
    add("nested", {R"({"a":1})", R"({"a":[1]})"});
    add("nested", {"[0.5]", "[9007199254740993]"});
    add("nested", {"{}"});
    add("nested", {QByteArray(40, '[') + QByteArray(40, ']')});
    QByteArrayList maps;
    for (int key = 0; key < 1100; ++key) maps.append("{\"" + QByteArray::number(key) + "\":1}");
    add("nested", maps);
  }

  void shapeComesFromEveryRow() {
    QFETCH(QByteArrayList, values);
    QFETCH(QByteArray, type);
    Workspace workspace;
    const std::string rows = ("{\"v\":" + values.join("}\n{\"v\":") + "}\n").toStdString();
    workspace.write("f", rows);
    for (const std::size_t chunkBytes : {0, 70, 7}) {
      QCOMPARE(spellType(lastReport(workspace, readJson(workspace, chunkBytes)).schema->at(0)),
               type.toStdString());
      QCOMPARE(workspace.rows(readJson(workspace, chunkBytes)), rows);
    }
    const Request typed =
        workspace.request("pipeline: {transforms: [{type: Create, config: {elements: [{v: " +
                          values.join("}, {v: ").toStdString() + "}]}}]}");
    QCOMPARE(spellType(lastReport(workspace, typed).schema->at(0)), type.toStdString());
  }

  void lateNestedKeyRestartsTheRun() {
    Workspace workspace;
    workspace.write("f", "{\"v\":{\"a\":1}}\n{\"v\":{\"a\":1}}\n{\"v\":{\"b\":1}}\n");
    Request request = readJson(workspace, 8);
    request.provisional = true;
    QCOMPARE(spellType(lastReport(workspace, request).schema->at(0)), "{a:integer}");
    QCOMPARE(spellType(workspace.engine.preview(request, 0, 0).value().schema[0]), "{a:integer,b:integer}");
  }

  void flattenMergesShapes() {
    const auto flattened = [](const std::string& a, const std::string& b) {
      Workspace workspace;
      const Request request =
          workspace.request("pipeline: {transforms: [{type: Create, name: A, config: {elements: [{v: " + a +
                            "}]}}, {type: Create, name: B, config: {elements: [{v: " + b +
                            "}]}}, {type: Flatten, input: [A, B]}]}");
      return spellType(lastReport(workspace, request).schema->at(0));
    };
    QCOMPARE(flattened("{a: 1, c: []}", "{b: x, c: [true]}"), "{a:integer,c:[boolean],b:text}");
    QCOMPARE(flattened("{a: 1}", "{a: x}"), "nested");
    QCOMPARE(flattened("{a: 1}", "[1]"), "nested");
  }

  void nestedNumbersStayExact() {
    Workspace workspace;
    workspace.write("f", "{\"v\": [123456789012345678901234, 1.50, NaN, \"\\u00e9\"]}");
    QCOMPARE(workspace.rows(readJson(workspace, 0)), "{\"v\":[123456789012345678901234,1.50,null,\"é\"]}\n");
  }

  void readsColumnsAsDeclared() {
    Workspace workspace;
    const std::string columns =
        ", columns: {id: string, n: number, gone: integer, v: {type: object, properties: {a: number}}}";
    const std::string good = R"({"id":1.50,"n":1,"v":{"z":[1],"a":2},"other":1})";
    for (const std::size_t chunkBytes : {0, 7}) {
      const auto rowsOf = [&](const std::string& text) {
        workspace.write("f", text);
        return workspace.rows(readJson(workspace, chunkBytes, columns));
      };
      QCOMPARE(rowsOf(good), "{\"id\":\"1.50\",\"n\":1,\"gone\":null,\"v\":{\"a\":2}}\n");
      QCOMPARE(rowsOf(""), "");
      QCOMPARE(rowsOf("[]"), "");
      QCOMPARE(rowsOf(good + "\n{\"n\":\"x\"}\n"), "wrong-type at f:2:1");
      QCOMPARE(rowsOf(good + "\n{\"n\":9007199254740993}\n"), "wrong-type at f:2:1");
      QCOMPARE(rowsOf('[' + good + ",\n{\"v\":{\"a\":\"x\"}},\n{}]"), "wrong-type at f:2:1");
      QCOMPARE(rowsOf(good + "\n{\"v\":[1]}\n"), "wrong-type at f:2:1");
    }
  }

  void findsWhetherRowsAreLines() {
    for (const auto& [text, isLines] : {std::pair{"{\"a\":1}\r\n\n {\"a\":2}", true},
                                        {"[{\"a\":1}]", false},
                                        {"{\"a\":1}\n{\"a\":1}\n{\"a\":\n2}\n", false},
                                        {"{\"a\":1}\n{\"a\":1}{\"a\":2}\n", false}}) {
      Workspace workspace;
      workspace.write("f", text);
      for (const std::size_t chunkBytes : {0, 3}) {
        const std::vector<Finding> findings = lastReport(workspace, readJson(workspace, chunkBytes)).findings;
        const Finding& lines = *std::ranges::find(findings, "lines", &Finding::option);
        QCOMPARE(std::get<bool>(lines.value), isLines);
        QCOMPARE(lines.isUsual, isLines);
      }
    }
  }

  void readsFilesJoinedWithTheirMarks() {
    Workspace workspace;
    const std::string row = "{\"a\":\"\uFEFF\"}";
    for (const char* between : {"\n\uFEFF", "\uFEFF", "\r\n\uFEFF\uFEFF", "\n\uFEFF\n"}) {
      workspace.write("f", std::format("\uFEFF{0}\n{0}{1}{0}\n{0}{1}{0}{1}", row, between));
      for (std::size_t chunkBytes = 0; chunkBytes < 60; ++chunkBytes)
        QCOMPARE(workspace.rows(readJson(workspace, chunkBytes)),
                 std::format("{0}\n{0}\n{0}\n{0}\n{0}\n", row));
    }
    workspace.write("f", "{\"a\":1}\n\uFEFF{\"a\":1}\n{\"a\"}\n");
    QVERIFY(workspace.rows(readJson(workspace, 0)).starts_with("malformed-row at f:3:"));
  }

  void readsChunksThatEndInsideALine() {
    Workspace workspace;
    // The first row spans lines, so the file is cut at rows, and the last line has three.
    workspace.write("f", "{\"a\":\n1}\n{\"a\":2}\n{\"a\":3}\n{\"a\":4}{\"a\":5} {\"a\":6}\n");
    for (std::size_t chunkBytes = 1; chunkBytes < 50; ++chunkBytes)
      QCOMPARE(workspace.rows(readJson(workspace, chunkBytes)),
               "{\"a\":1}\n{\"a\":2}\n{\"a\":3}\n{\"a\":4}\n{\"a\":5}\n{\"a\":6}\n");
  }

  void refusesBadNestedValues() {
    Workspace workspace;
    for (const char* value :
         {R"(["x":1])", "[1 2]", "[1,]", R"({"a"})", R"({"a":1,})", "[1}", "[tru]", R"(["\q"])"}) {
      workspace.write("f", "{\"a\":1}\n{\"a\":" + std::string(value) + "}\n{\"a\":1}\n");
      QVERIFY2(workspace.rows(readJson(workspace, 0)).starts_with("malformed-row at f:2:"), value);
    }
    workspace.write("f", "{\"a\":" + std::string(100'000, '[') + std::string(100'000, ']') + '}');
    QCOMPARE(workspace.rows(readJson(workspace, 0)), "malformed-row at f:1:1029");
  }

  void refusesEndlessKeysBeforeRunning() {
    Workspace workspace;
    std::string rows;
    for (int key = 0; key < 40'000; ++key) rows += "{\"the key numbered " + std::to_string(key) + "\":1}\n";
    workspace.write("f", rows);
    Request request = readJson(workspace, 0);
    request.provisional = true;
    QCOMPARE(lastReport(workspace, request).state, StepState::Broken);
  }

  void namesWhatJsonDoesNotAllow() {
    Workspace workspace;
    for (const auto& [text, cause] : {std::pair{"```json\n[{\"a\":1}]\n```\n", "Markdown"},
                                      {"// Orders\n{\"a\":1}\n", "comment"},
                                      {"{'a': 1}\n", "single quotes"},
                                      {"{\"a\":\"it's\", }\n", "comma before"},
                                      {"[{\"a\":1},\n]\n", "comma before"},
                                      {"{\"a\":1},\n{\"a\":2}\n", "no '['"}}) {
      workspace.write("f", text);
      const Diagnostic error = workspace.engine.check(readJson(workspace, 0)).value().diagnostics.at(0);
      QVERIFY2(error.message.contains(cause), error.message.c_str());
    }
  }

  void awkwardRowsSurviveAnyLayout() {
    for (unsigned seed = 0; seed < 40; ++seed) {
      std::mt19937 random(seed);
      const bool isArray = seed % 2 == 0;
      std::string saved = isArray ? "[" : "";
      std::string expected;
      for (int row = 0; row < 30; ++row) {
        const std::string text = "\"text\":" + awkwardString(random);
        const std::string nested = "\"nested\":\x02" + awkwardValue(random, 0);
        expected += spaced(std::format("{{{},{}}}\n", text, nested), "");
        const bool isInOrder = row == 0 || random() % 2 == 0;
        saved += std::format("{{{},{}}}", isInOrder ? text : nested, isInOrder ? nested : text);
        saved += !isArray ? "\n" : row < 29 ? ",\x02" : "]";
      }
      Workspace workspace;
      workspace.write("f", spaced(saved, std::array{"", " ", "\r\n\t"}[seed % 3]));
      Request copy = workspace.request(
          "pipeline: {type: chain, transforms: [{type: ReadFromJson, config: {path: f}}, "
          "{type: WriteToJson, config: {path: g}}]}");
      copy.chunkBytes = 1 + random() % 400;
      QVERIFY(workspace.engine.run(copy, {}).has_value());
      QCOMPARE(workspace.read("g"), expected);
      workspace.write("f", workspace.read("g"));
      QCOMPARE(workspace.rows(readJson(workspace, 1 + random() % 400)), expected);
    }
  }
};

QTEST_APPLESS_MAIN(JsonTest)
#include "json_test.moc"
