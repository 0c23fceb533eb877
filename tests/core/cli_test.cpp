// The `tenon` program as a script sees it, and every example through it.
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QScopeGuard>
#include <QTest>
#include <csignal>

#include "core/base/files.hpp"
#include "tests/core/workspace.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

struct Finished {
  int code;
  QByteArray out;
  QByteArray err;
};

void start(QProcess& process, const Workspace& workspace, const QString& arguments) {
  process.setWorkingDirectory(QString::fromStdString(workspace.path().string()));
  process.start(TENON_BIN_DIR "/tenon", QProcess::splitCommand(arguments));
}

Finished runTenon(const Workspace& workspace, const QString& arguments, const QByteArray& input = {}) {
  QProcess process;
  start(process, workspace, arguments);
  process.write(input);
  process.closeWriteChannel();
  process.waitForFinished();
  const int code = process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
  return {code, process.readAllStandardOutput(), process.readAllStandardError()};
}

void writeShop(const Workspace& workspace) {
  workspace.write("orders.csv", "order,cust\n1,C1\n2,C9\n3,\n");
  workspace.write("customers.jsonl",
                  "{\"id\":\"C1\",\"name\":\"Elm, Ltd\"}\n{\"id\":\"C2\",\"name\":\"Oak\"}\n");
}

constexpr const char* kTypos = R"(pipeline:
  transforms:
    - {type: ReadFromCsv, name: Orders, config: {path: orders.csv}}
    - {type: Filter, input: Orders, config: {keep: cusst == 'C1'}}
    - {type: WriteToCsv, input: Ordrs, config: {path: out.csv}}
)";

}  // namespace

class CliTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void explainCountsAJoinInWindows() {
    const Workspace workspace;
    workspace.write("p.yaml", R"(pipeline:
  transforms:
    - {type: Create, name: In, config: {elements: [{k: 1, t: 5}, {k: 1, t: 6}, {k: 1, t: 99}]}}
    - {type: AssignTimestamps, name: A, input: In, config: {timestamp: t}}
    - {type: Join, name: J, input: {a: A, b: A}, windowing: {type: fixed, size: 1m}, config: {equalities: k}}
)");
    const Finished explained = runTenon(workspace, "explain p.yaml");
    QCOMPARE(explained.code, 0);
    QVERIFY2(explained.out.startsWith("J: 5 rows\n  It matches rows within windows"), explained.out);
  }

  void joinTakesReadersOptions() {
    const Workspace workspace;
    workspace.write("a.csv", "made today\nk\n\xE9\n");
    workspace.write("b.csv", "k,n\n\xE9,1\n#x,2\n");
    const QString join = "join a.csv b.csv --on k --type outer --read encoding=windows-1252 ";
    QCOMPARE(runTenon(workspace, join + "--read a.skiprows=1 --read comment=#").out, "k,k0,n\né,é,1\n");
    QVERIFY(runTenon(workspace, join + "--read c.skiprows=1").err.contains("No file's reader takes"));
  }

  void joinsStandardInput() {
    const Workspace workspace;
    writeShop(workspace);
    std::filesystem::create_directory(workspace.path("scratch"));
    qputenv("TMPDIR", workspace.path("scratch").c_str());
    const auto restore = qScopeGuard([] { qunsetenv("TMPDIR"); });
    const QString join = "join - customers.jsonl --on cust=id -o -";
    for (const char* input :
         {"order,cust\n1,C1\n", "\xEF\xBB\xBF[\n  {\n    \"order\": 1, \"cust\": \"C1\"}]"})
      QCOMPARE(runTenon(workspace, join, input).out, "order,cust,id,name\n1,C1,C1,\"Elm, Ltd\"\n");
    const Finished bad = runTenon(workspace, join, "order,cust\n1,C1\n2,C2,x\n");
    QVERIFY2(bad.code == 1 && bad.err.startsWith("stdin:3:"), bad.err);
    QCOMPARE(runTenon(workspace, "join - -").code, 2);
    QCOMPARE(runTenon(workspace, join + " --save p.yaml").code, 2);
    QVERIFY(std::filesystem::is_empty(workspace.path("scratch")));
  }

  void nearMissGivesTheCleaningOfEachSide() {
    const Workspace workspace;
    workspace.write("a.csv", "at\n2024-01-01 10:00:00\n");
    workspace.write("b.csv", "at\n2024-01-01T10:00:00Z\n");
    const QByteArray said = runTenon(workspace, "join a.csv b.csv --on at").err;
    QVERIFY2(said.contains("date format") && said.contains("replace(' ', 'T', 1)") &&
                 said.contains("removesuffix('Z')"),
             said);
  }

  void killedJoinLeavesNoCopyOfItsInput() {
    const Workspace workspace;
    writeShop(workspace);
    std::filesystem::create_directory(workspace.path("scratch"));
    QProcess process;
    process.setEnvironment({QString::fromStdString("TMPDIR=" + workspace.path("scratch").string())});
    start(process, workspace, "join - customers.jsonl --on cust=id");
    process.write(QByteArray(4 << 20, 'x'));
    while (process.bytesToWrite() > 0) QVERIFY(process.waitForBytesWritten());
    process.kill();
    QVERIFY(process.waitForFinished());
    QVERIFY(!std::filesystem::is_empty(workspace.path("scratch")));
    for (const auto& entry : std::filesystem::recursive_directory_iterator(workspace.path("scratch")))
      QVERIFY2(!entry.is_regular_file() || entry.file_size() == 0, entry.path().c_str());
  }

  void exampleGivesItsRows_data() {
    QTest::addColumn<QString>("name");
    for (const QString& name :
         QDir(TENON_SOURCE_DIR "/resources/examples").entryList(QDir::Dirs | QDir::NoDotAndDotDot))
      QTest::newRow(qUtf8Printable(name)) << name;
  }

  void exampleGivesItsRows() {
    QFETCH(QString, name);
    const std::string folder = name.toStdString();
    const Workspace workspace;
    std::filesystem::copy(TENON_SOURCE_DIR "/resources/examples/" + folder, workspace.path(folder));
    const Finished run = runTenon(workspace, "run " + name + "/pipeline.yaml");
    QVERIFY2(run.code == 0 && run.err.count("warning") == (name == "shop" ? 1 : 0), run.err);
    for (const auto& expected :
         std::filesystem::directory_iterator(TENON_SOURCE_DIR "/tests/examples/" + folder))
      QCOMPARE(sortedLines(workspace.read(folder + "/out/" + expected.path().filename().string())),
               sortedLines(readFile(expected.path()).value()));
  }

  void joinPrintsCsvAndCountsMisses() {
    const Workspace workspace;
    writeShop(workspace);
    const Finished join = runTenon(workspace, "join orders.csv customers.jsonl --on cust=id --type left");
    QCOMPARE(join.out, "order,cust,id,name\n1,C1,C1,\"Elm, Ltd\"\n2,C9,,\n3,,,\n");
    QCOMPARE(join.err,
             "orders.csv: 2 of 3 rows found no match\ncustomers.jsonl: 1 of 2 rows found no match\n");
    QCOMPARE(join.code, 0);
  }

  void savedJoinRunsFromAnotherFolder() {
    const Workspace workspace;
    writeShop(workspace);
    QCOMPARE(
        runTenon(workspace, "join orders.csv customers.jsonl --on cust=id -o out.jsonl --save sub/p.yaml")
            .code,
        0);
    const std::string rows = "{\"order\":1,\"cust\":\"C1\",\"id\":\"C1\",\"name\":\"Elm, Ltd\"}\n";
    QCOMPARE(workspace.read("out.jsonl"), rows);
    workspace.write("out.jsonl", "old");
    QCOMPARE(runTenon(workspace, "run sub/p.yaml --threads 3").code, 0);
    QCOMPARE(workspace.read("out.jsonl"), rows);
    QCOMPARE(runTenon(workspace, "preview sub/p.yaml --node orders --limit 2").out,
             "  order  cust\ninteger  text\n-------  ----\n      1  C1\n      2  C9\n");
    QCOMPARE(runTenon(workspace, "preview sub/p.yaml --format jsonl").out.toStdString(), rows);
  }

  void joinFindsItsKeyAndExplainCountsIt() {
    const Workspace workspace;
    workspace.write("orders.csv", "n,cust\n1,C1\n2,C2\n3,C2 \n4,\n5,C1\n");
    workspace.write("customers.csv", "id,name\nC1,Elm\nC2,Oak\nC3,Ash\n");
    const Finished join = runTenon(workspace, "join orders.csv customers.csv --type left --save p.yaml");
    QVERIFY2(join.err.contains("Joining on 'cust=id'") && join.err.contains("but for spaces"), join.err);
    const QJsonObject report =
        QJsonDocument::fromJson(runTenon(workspace, "explain p.yaml --format json").out).object();
    const auto compact = [](const QJsonValue& value) {
      return value.toJson(QJsonValue::JsonFormat::Compact);
    };
    QCOMPARE(compact(report["rows_by_type"]), R"({"inner":3,"left":5,"outer":6,"right":4})");
    QCOMPARE(compact(report["steps"][0]["left"]), R"({"matched":3,"null_keys":1,"rows":5,"unmatched":2})");
    QCOMPARE(report["steps"][0]["misses"][0]["cause"].toString(), "spaces");
    QCOMPARE(compact(report["suggestions"][0]["equalities"]), R"([{"customers":"id","orders":"cust"}])");
    QVERIFY(runTenon(workspace, "explain p.yaml").out.contains("orders left join customers, n:1, 5 rows"));
  }

  void memoryTakesASize() {
    const Workspace workspace;
    std::string keys = "k\n";
    for (int key = 0; key < 300'000; ++key) keys += std::to_string(key) + '\n';
    workspace.write("a.csv", keys);
    workspace.write("b.csv", keys);
    QCOMPARE(runTenon(workspace, "join a.csv b.csv --on k -o out.csv --save p.yaml --memory 16M").code, 0);
    for (const auto& [size, strategy] :
         {std::pair("16M", "partitioned"), {"0.016gb", "partitioned"}, {"1.5G", "broadcast"}})
      QVERIFY(runTenon(workspace, QString("explain p.yaml --format json --memory ") + size)
                  .out.contains(strategy));
    for (const char* size : {"15M", "256", "-1G", "lots", "1e30T"})
      QCOMPARE(runTenon(workspace, QString("run p.yaml --memory=") + size).code, 2);
  }

  void checkListsEveryProblem() {
    const Workspace workspace;
    writeShop(workspace);
    workspace.write("p.yaml", kTypos);
    const Finished text = runTenon(workspace, "check p.yaml");
    QCOMPARE(text.code, 1);
    for (const char* part :
         {"p.yaml:4:52: error: ", "Did you mean 'cust'?", "p.yaml:5:33: error: ", "Did you mean 'Orders'?"})
      QVERIFY2(text.err.contains(part), text.err);
    const QJsonObject report =
        QJsonDocument::fromJson(runTenon(workspace, "check p.yaml --format json").out).object();
    QCOMPARE(report["problems"].toArray().size(), 2);
    QCOMPARE(report["problems"][0]["code"].toString(), "unknown-field");
  }

  void exitCode_data() {
    QTest::addColumn<int>("code");
    QTest::addColumn<QByteArray>("says");
    const auto add = [](const char* arguments, int code, const char* says) {
      QTest::newRow(arguments) << code << QByteArray(says);
    };
    add("--version", 0, "tenon 0.");
    add("join --help", 0, "--on KEY");
    add("run", 2, "FILE is required");
    add("preview p.yaml --limit -1", 2, "--limit");
    add("join routes.csv customers.jsonl", 2, "--on 'to=id'  (100% of routes.csv, 1:1)");
    add("explain p.yaml", 1, "has no Join");
    add("join orders.csv orders.csv --on cust --save orders.csv", 2, "must end in .yaml");
    add("run q.yaml", 1, "Did you mean 'p.yaml'?");
    add("run broken.yaml", 1, "broken.yaml:2:");
    add("preview p.yaml --node Order", 1, "Did you mean 'Orders'?");
    add("join orders.csv customers.jsonl --on cust=idd", 1, "Did you mean 'id'?");
    add("join orders.csv orders.csv --on cust -o orders.csv", 1, "would overwrite");
  }

  void exitCode() {
    QFETCH(int, code);
    QFETCH(QByteArray, says);
    const Workspace workspace;
    writeShop(workspace);
    workspace.write("p.yaml", kTypos);
    workspace.write("routes.csv", "from,to\nC1,C2\nC2,C1\n");
    workspace.write("broken.yaml", "pipeline:\n\ttransforms: []\n");
    const Finished finished = runTenon(workspace, QTest::currentDataTag());
    QVERIFY2((finished.out + finished.err).contains(says), finished.err);
    QCOMPARE(finished.code, code);
  }

  void interruptExitsWith130() {
    const Workspace workspace;
    workspace.write("hot.csv", "k\n" + QByteArray("x\n").repeated(100'000).toStdString());
    QProcess process;
    start(process, workspace, "join hot.csv hot.csv --on k");
    QVERIFY(process.waitForReadyRead());
    ::kill(static_cast<pid_t>(process.processId()), SIGINT);
    QVERIFY(process.waitForFinished());
    QCOMPARE(process.exitCode(), 130);
  }
};

QTEST_GUILESS_MAIN(CliTest)
#include "cli_test.moc"
