// Files as people save them, and files that are broken, at many chunk sizes.
#include <hwy/targets.h>

#include <QTest>
#include <array>
#include <random>

#include "core/table/spelling.hpp"
#include "tests/core/workspace.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

std::string readAs(Workspace& workspace, const std::string& type, std::size_t chunkBytes) {
  Request request = workspace.request("pipeline: {transforms: [{type: " + type + ", config: {path: f}}]}");
  request.chunkBytes = chunkBytes;
  request.threads = 3;
  return workspace.rows(request);
}

std::string nearlyANumber(std::mt19937& random) {
  constexpr std::string_view kBytes = "0000123456789999--..e+x";
  const std::size_t variety = random() % 3 == 0 ? kBytes.size() : 16;
  std::string cell = random() % 4 == 0 ? "-" : "";
  for (std::size_t size = random() % 21; size > 0; --size)
    cell += kBytes[random() % 9 == 0 ? random() % variety : 4 + random() % 9];
  return cell;
}

void addFile(const char* name, const char* type, QByteArrayView bytes, const char* expected) {
  QTest::newRow(name) << QByteArray(type) << bytes.toByteArray() << QByteArray(expected);
}

}  // namespace

class ReadersTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void readsAtAnyChunkSize_data() {
    QTest::addColumn<QByteArray>("type");
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QByteArray>("expected");
    const char* clean = "{\"id\":1,\"name\":\"Elm\"}\n{\"id\":2,\"name\":\"Oak\"}\n";
    const auto csv = [](const char* name, QByteArrayView bytes, const char* rows) {
      addFile(name, "ReadFromCsv", bytes, rows);
    };
    csv("plain", "id,name\n1,Elm\n2,Oak\n", clean);
    csv("no final newline", "id,name\r\n1,Elm\r\n2,Oak", clean);
    csv("CR", "id,name\r1,Elm\r2,Oak\r", clean);
    csv("mixed endings", "id,name\r\n1,Elm\n2,Oak\r\n", clean);
    csv("byte-order mark", "\xEF\xBB\xBFid,name\n1,Elm\n2,Oak\n", clean);
    csv("semicolons", "id;name\n1;Elm\n2;Oak\n", clean);
    csv("tabs", "id\tname\n1\tElm\n2\tOak\n", clean);
    csv("sep line", "sep=|\nid|name\n1|Elm\n2|Oak\n", clean);
    csv("all quoted", "\"id\",\"name\"\n\"1\",\"Elm\"\n\"2\",\"Oak\"\n", clean);
    csv("empty rows", "\nid,name\n\n1,Elm\n,\n  \n2,Oak\n\n\n", clean);
    csv("title", "Trees\nMade on Monday, by hand\n\nid,name\n1,Elm\n2,Oak\n", clean);
    csv("padded title", "Our trees,\n,\nid,name\n1,Elm\n2,Oak\n", clean);
    csv("trailing separators", "id,name,\n1,Elm,\n2,Oak,\n", clean);
    csv("padded header", " id , name\n1,Elm\n2,Oak\n", clean);
    csv("space after each separator", "id, \"name\"\n1, Elm\n2, \"Oak\"\n", clean);
    csv("spaces in the data alone", "a,b\n1, x\n", "{\"a\":1,\"b\":\" x\"}\n");
    csv("header only", "id,name\n", "");
    csv("short row", "a,b\n1\n2,3\n", "{\"a\":1,\"b\":null}\n{\"a\":2,\"b\":3}\n");
    csv("odd headers", ",a,a,a_2\n1,2,3,4\n", "{\"column_1\":1,\"a\":2,\"a_3\":3,\"a_2\":4}\n");
    csv("sparse header", ",,,,total\n1,2,3,4,5\nx,y,z,u,v\n",
        "{\"column_1\":\"1\",\"column_2\":\"2\",\"column_3\":\"3\",\"column_4\":\"4\",\"total\":\"5\"}\n"
        "{\"column_1\":\"x\",\"column_2\":\"y\",\"column_3\":\"z\",\"column_4\":\"u\",\"total\":\"v\"}\n");
    csv("one column with pipes", "tags\na|b\nc|d\n", "{\"tags\":\"a|b\"}\n{\"tags\":\"c|d\"}\n");
    csv("one name over numbers", "Tree name,\nElm,1\nOak,2\n",
        "{\"Tree name\":\"Elm\",\"column_2\":1}\n{\"Tree name\":\"Oak\",\"column_2\":2}\n");
    csv("one name over texts", "Full name,\nAnn,Lee\n", "{\"Full name\":\"Ann\",\"column_2\":\"Lee\"}\n");
    csv("late unnamed column", "a,\n1,\n2,\n3,x\n",
        "{\"a\":1,\"column_2\":null}\n{\"a\":2,\"column_2\":null}\n{\"a\":3,\"column_2\":\"x\"}\n");
    csv("commas among semicolons", "a;b, c\nx;1,5\n", "{\"a\":\"x\",\"b, c\":\"1,5\"}\n");
    csv("bare quote", "a,b\n5\" pipe,x\n", "{\"a\":\"5\\\" pipe\",\"b\":\"x\"}\n");
    csv("late decimal", "a\n1\n2\n3\n4.50\n.5\n",
        "{\"a\":1}\n{\"a\":2}\n{\"a\":3}\n{\"a\":4.50}\n{\"a\":0.5}\n");
    csv("late zero", "a\n1\n2\nNA\n007\n", "{\"a\":\"1\"}\n{\"a\":\"2\"}\n{\"a\":\"NA\"}\n{\"a\":\"007\"}\n");
    csv("null words first", "a,b\nNA,NA\nNULL,NA\n1e-05,NA\n",
        "{\"a\":null,\"b\":\"NA\"}\n{\"a\":null,\"b\":\"NA\"}\n{\"a\":1e-05,\"b\":\"NA\"}\n");
    csv("not numbers", "a,b,c,d\n0E8,+1,12345678901234567890,9007199254740993\n1,1,1,0.5\n",
        "{\"a\":\"0E8\",\"b\":\"+1\",\"c\":\"12345678901234567890\",\"d\":\"9007199254740993\"}\n"
        "{\"a\":\"1\",\"b\":\"1\",\"c\":\"1\",\"d\":\"0.5\"}\n");
    csv("booleans", "a\nTRUE\nfalse\nN/A\n", "{\"a\":true}\n{\"a\":false}\n{\"a\":null}\n");
    csv("too many cells", "a,b\n1,2\n\"x\ny\",4\n5,6,7\n", "malformed-row at f:5:5");
    csv("every row too long", "a,b\n1,2,3\n4,5,6\n", "malformed-row at f:2:5");
    csv("unclosed quote", "a,b\n1,2\n3,\"x\n5,6\n", "malformed-row at f:3:3");
    csv("quote closed rows later", "a,b\n1,\"x\n2,\"y\"\n", "malformed-row at f:2:3");
    csv("Latin-1", "a,b\n1,2\n3,M\xFCller\n", "not-utf8 at f:3:4");
    csv("UTF-16",
        QByteArrayView("\xFF\xFE"
                       "a\0\n\0"
                       "\xE9\0",
                       8),
        "{\"a\":\"é\"}\n");
    csv("empty", "", "empty-file at f:1:1");

    const auto json = [](const char* name, QByteArrayView bytes, const char* rows) {
      addFile(name, "ReadFromJson", bytes, rows);
    };
    json("lines", "{\"id\": 1, \"name\": \"Elm\"}\r\n\r\n{\"name\":\"O\\u0061k\",\"id\":2}", clean);
    json("array", " [\n{\"id\":1,\n\"name\":\"Elm\"} ,\n {\"id\":2,\"name\":\"Oak\"}\n]\n", clean);
    json("indented objects", "{\n \"id\": 1,\n \"name\": \"Elm\"\n}\n{\n \"id\": 2,\n \"name\": \"Oak\"\n}\n",
         clean);
    json("empty array", "[]", "empty-file at f:1:1");
    json("late key, then an indented object", "{}\n{}\n{}\n{\"a\":1}\n{\n\"a\":2}\n",
         "{\"a\":null}\n{\"a\":null}\n{\"a\":null}\n{\"a\":1}\n{\"a\":2}\n");
    json("late key", "{\"a\":1}\n{\"a\":2}\n{\"b\":[1, {\"c\": \"}\"}]}\n",
         "{\"a\":1,\"b\":null}\n{\"a\":2,\"b\":null}\n{\"a\":null,\"b\":[1,{\"c\":\"}\"}]}\n");
    json("strings stay text", "{\"a\":\"007\",\"b\":\"\"}\n{\"a\":8,\"b\":null}\n",
         "{\"a\":\"007\",\"b\":\"\"}\n{\"a\":\"8\",\"b\":null}\n");
    json("big integers", "{\"a\":9223372036854775807,\"b\":92233720368547758070}\n",
         "{\"a\":9223372036854775807,\"b\":\"92233720368547758070\"}\n");
    json("key twice", "{\"a\":\"x\\n\",\"a\":\"y\"}\n", "{\"a\":\"y\"}\n");
    json("unclosed object", "{\"a\":1}\n{\"a\":2\n{\"a\":3}\n", "malformed-row at f:2:1");
    json("cut short", "{\"a\":1}\n{\"a\":\"x", "malformed-row at f:2:1");
    json("cut off before a colon", "{\"a\"[\n:1,\"b\":\"c\":-\"f\":1,}\n", "malformed-row at f:1:1");
    json("a colon after a value", "[\n{\"a\": \"b\": 1}}\n]\n", "malformed-row at f:2:1");
    json("no object", "{\"a\":1}\n42\n", "malformed-row at f:2:1");
    json("stray brace", "{\"a\":1}\n{\"a\":2}}\n{\"a\":3}\n", "malformed-row at f:2:8");
    json("bad number", "{\"a\":1}\n{\"a\":01}\n", "malformed-row at f:2:6");
    json("bad nested value", "{\"a\":1}\n{\"a\":[1,,2]}\n", "malformed-row at f:2:9");
    json("unclosed array", "[{\"a\":1},\n{\"a\":2}\n", "malformed-row at f:2:1");

    addFile("text", "ReadFromText",
            "\xEF\xBB\xBF"
            "a\r\n\n\"b",
            "{\"line\":\"a\"}\n{\"line\":\"\"}\n{\"line\":\"\\\"b\"}\n");
    addFile("empty text", "ReadFromText", "", "");
  }

  void readsAtAnyChunkSize() {
    QFETCH(QByteArray, type);
    QFETCH(QByteArray, bytes);
    QFETCH(QByteArray, expected);
    Workspace workspace;
    workspace.write("f", bytes.toStdString());
    for (const std::size_t chunkBytes : {0, 1, 3, 7, 16})
      QCOMPARE(QByteArray::fromStdString(readAs(workspace, type.toStdString(), chunkBytes)), expected);
  }

  // CSV to CSV to JSON and back keeps every text, wherever its quotes and line breaks fall among the chunks.
  void keepsAwkwardTexts() {
    constexpr std::array kPieces{"a", "\"", ",",  "\n", "\r\n",
                                 " ", "é",  "\\", ";",  "a text that is long enough to cross a vector"};
    for (unsigned seed = 0; seed < 60; ++seed) {
      std::mt19937 random(seed);
      const char* ending = seed % 2 == 0 ? "\n" : "\r\n";
      std::string csv = std::string("a,b,c") + ending;
      std::string json;
      for (int cell = 0; cell < 3 * 40; ++cell) {
        std::string text = "x";
        while (random() % 4 != 0) text.insert(random() % 2 * text.size(), kPieces[random() % kPieces.size()]);
        const bool isQuoted = text.find_first_of("\",\n") != std::string::npos || random() % 3 == 0;
        csv +=
            isQuoted ? '"' + QByteArray::fromStdString(text).replace('"', "\"\"").toStdString() + '"' : text;
        csv += cell % 3 == 2 ? ending : ",";
        appendJsonString(json += std::array{"{\"a\":", ",\"b\":", ",\"c\":"}[cell % 3], text);
        if (cell % 3 == 2) json += "}\n";
      }
      Workspace workspace;
      workspace.write("f", csv);
      QCOMPARE(readAs(workspace, "ReadFromCsv", 1 + random() % 500), json);
      for (const auto& [reader, writer] : {std::pair{"Csv", "Csv"}, {"Csv", "Json"}, {"Json", "Csv"}}) {
        Request request =
            workspace.request(std::string("pipeline: {type: chain, transforms: [{type: ReadFrom") + reader +
                              ", config: {path: f}}, {type: WriteTo" + writer + ", config: {path: g}}]}");
        request.chunkBytes = 1 + random() % 500;
        QVERIFY(workspace.engine.run(request, {}).has_value());
        workspace.write("f", workspace.read("g"));
      }
      QCOMPARE(readAs(workspace, "ReadFromCsv", 0), json);
    }
  }

  // The vector kernels and the short cuts of the parsers against the careful classifier and the C library, on
  // every instruction set that this processor has.
  void typesAndValuesAgreeWithTheCarefulPath() {
    for (const std::int64_t disabled : {0LL, HWY_AVX2 - 1, HWY_SSE2 - 1}) {
      hwy::DisableTargets(disabled);
      std::mt19937 random(7);
      std::vector<std::string> cells(3000);
      std::string text;
      for (std::size_t c = 0; c < cells.size(); ++c) text += (c == 0 ? "c" : ",c") + std::to_string(c);
      for (std::string& cell : cells) {
        cell = nearlyANumber(random);
        text += (&cell == cells.data() ? "\n" : ",") + cell;
      }
      Workspace workspace;
      workspace.write("f", text);
      const Preview preview =
          workspace.engine
              .preview(workspace.request("pipeline: {transforms: [{type: ReadFromCsv, config: {path: f}}]}"),
                       0, 0)
              .value();
      for (std::size_t c = 0; c < cells.size(); ++c) {
        const SharedValues values = preview.rows.columns[c].values();
        QVERIFY2(values->type == typeOfKinds(classifyCell(cells[c])), cells[c].c_str());
        if (values->type == Type::Int) QCOMPARE(values->ints[0], std::stoll(cells[c]));
        if (values->type == Type::Double)
          QVERIFY2(values->doubles[0] == std::stod(cells[c]), cells[c].c_str());
      }
    }
    hwy::DisableTargets(0);
  }

  void refusesEndlessRow() {
    Workspace workspace;
    workspace.write("f", "a,b\n1,2\n3,\"" + std::string(70 << 20, 'x'));
    QCOMPARE(readAs(workspace, "ReadFromCsv", 0), "row-too-long at f:3:1");
  }
};

QTEST_APPLESS_MAIN(ReadersTest)
#include "readers_test.moc"
