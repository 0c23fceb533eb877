#include "core/engine/beam_advisor.hpp"
#include "tests/core/workspace.hpp"
#include "tests/python/private_python.hpp"

using namespace tenon;
using namespace tenon::test;

class AvroTest : public QObject {
  Q_OBJECT

  Workspace workspace_;

  Request chain(const std::string& steps) const {
    return workspace_.request("pipeline: {type: chain, transforms: [" + steps + "]}");
  }
  static std::string reader(const std::string& config) {
    return "{type: ReadFromAvro, config: {path: " + config + "}}";
  }
  static std::string writer(const std::string& config) {
    return ", {type: WriteToAvro, config: {path: " + config + "}}";
  }
  QString rows(const std::string& steps) { return QString::fromStdString(workspace_.rows(chain(steps))); }
  Schema schemaOf(const std::string& file) {
    return workspace_.engine.preview(chain(reader(file)), 0, 1).value().schema;
  }

 private Q_SLOTS:
  void initTestCase() {
    installPythonOrSkip();
    if (QTest::currentTestResolved()) return;
    platform::Command command = findInterpreter({}, {});
    command.arguments.append_range(
        std::array<std::string, 2>{TENON_SOURCE_DIR "/tests/python/avro_files.py", workspace_.path()});
    QCOMPARE(platform::runProgram(command, {}, [](std::string_view line) { qWarning() << line; }), 0);
  }

  void readsEveryTypeAndWritesItBack() {
    const QString read = rows(reader("types.avro"));
    QCOMPARE(
        read.section('\n', 0, 0),
        R"({"id":4611686018427387905,"ok":true,"small":1.1,"name":"键","kind":"B","raw":"00ff","day":"2024-02-29",)"
        R"("time":"13:05:00.25","at":"1969-12-31T23:59:59.5Z","local":"1970-01-01T00:00:00.000000001","price":-12.5,)"
        R"("huge":"12345678901234567890.1","home":{"since":"2024-02-29"},"past":[{"since":"2024-02-29"}],)"
        R"("tags":[{"key":"a","value":0.5}],"either":"7"})");
    QCOMPARE(read.count("null"), 16);
    QVERIFY(workspace_.engine.run(chain(reader("types.avro") + writer("copy.avro")), {}).has_value());
    QCOMPARE(rows(reader("copy.avro")), read);
    QVERIFY(schemaOf("copy.avro") == schemaOf("types.avro"));
  }

  void typesADecimalByAllItsValues() {
    for (const std::string codec : {"null", "snappy", "zstandard"}) {
      const QStringList lines = rows(reader(codec + ".avro")).split('\n');
      QCOMPARE(lines.value(1), R"({"n":1,"d":"3959.5"})");
      QCOMPARE(lines.value(60000), R"({"n":60000,"d":"1234567890123456.5"})");
    }
    QCOMPARE(rows(reader("null.avro, columns: {d: number}")).section('\n', 1, 1), R"({"d":3959.5})");
  }

  void exportNamesThePackageForSnappy() {
    const auto packagesFor = [&](const std::string& file) {
      return BeamAdvisor(workspace_.engine).exportPipeline(chain(reader(file)), {}).value().packages;
    };
    QCOMPARE(packagesFor("snappy.avro"), std::vector<std::string>{"cramjam"});
    QVERIFY(packagesFor("types.avro").empty());
  }

  void writesTheSameBytesAtAnyThreadCount() {
    for (const int threads : {1, 3}) {
      Request request = chain(reader("null.avro") + writer("part" + std::to_string(threads) + ".avro"));
      request.threads = threads;
      QVERIFY(workspace_.engine.run(request, {}).has_value());
    }
    QVERIFY(workspace_.read("part1.avro") == workspace_.read("part3.avro"));
    QCOMPARE(rows(reader("'part?.avro'")).count('\n'), 2 * 60001);
  }

  void writesAFileForNoRows() {
    const std::string none = reader("types.avro") + ", {type: Filter, config: {keep: id == 0}}";
    QVERIFY(workspace_.engine.run(chain(none + writer("none.avro")), {}).has_value());
    QCOMPARE(rows(reader("none.avro")), "");
    QCOMPARE(fieldNames(schemaOf("none.avro")), fieldNames(schemaOf("types.avro")));
  }

  void refusesWhatItCannotHold() {
    const std::string whole = workspace_.read("null.avro");
    workspace_.write("short.avro", whole.substr(0, whole.size() - 5));
    workspace_.write("damaged.avro", whole.substr(0, whole.size() - 5) + "xxxxx");
    workspace_.write("text.avro", "a,b\n");
    for (const std::string file : {"short.avro", "damaged.avro", "text.avro"})
      QCOMPARE(rows(reader(file)).toStdString(), "bad-avro at " + file);
    QCOMPARE(rows(reader("chain.avro")), "unsupported-avro at chain.avro");
    QCOMPARE(rows(reader("chain.avro, columns: {id: integer}")), "{\"id\":1}\n");

    const auto errorOf = [&](const std::string& config) {
      const Request request = chain(reader("null.avro") + writer("bad.avro, " + config));
      return describeError(workspace_.engine.run(request, {}).error().front(), *request.document);
    };
    QVERIFY(errorOf("header: [n, unit price]").starts_with("bad-field-name"));
    QCOMPARE(errorOf("columns: {d: {type: string, format: decimal, precision: 20}}"),
             "bad-value at null.avro:2");
    QVERIFY(!std::filesystem::exists(workspace_.path("bad.avro")));
  }
};

QTEST_APPLESS_MAIN(AvroTest)
#include "avro_test.moc"
