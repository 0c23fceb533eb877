// The commands that lead to Beam, with the programs in fake/ in place of Python and micromamba.
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTest>
#include <csignal>

#include "core/launch/beam_command.hpp"
#include "core/launch/beam_tools.hpp"
#include "tests/core/workspace.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

constexpr int kLongestWaitMs = 60'000;

constexpr const char* kCopy = R"(pipeline:
  transforms:
    - {type: ReadFromCsv, name: Orders, config: {path: orders.csv}}
    - {type: Filter, name: Big/small, input: Orders, config: {language: python, keep: id > 0}}
    - {type: WriteToCsv, name: Save, input: Big/small, config: {path: out.csv}}
)";

constexpr const char* kJoin = R"(pipeline:
  transforms:
    - {type: ReadFromCsv, name: Orders, config: {path: orders.csv}}
    - {type: Join, name: Pairs, input: {a: Orders, b: Orders}, config: {equalities: shop, fields: {a: [id], b: [shop]}}}
    - {type: WriteToCsv, name: Save, input: Pairs, config: {path: out.csv}}
)";

// A child, and an orphan in a session of its own that ignores polite signals.
constexpr const char* kFamily = R"(echo $$ > pids
sleep 600 & echo $! >> pids
(setsid bash -c 'trap "" TERM HUP INT; echo $$ >> pids; exec sleep 600' &)
until [[ $(wc -l < pids) == 3 ]]; do sleep 0.01; done
mkdir beam-temp-out.csv-1
echo "$TMPDIR" > scratch
echo started
)";

class Tenon : public QProcess {
 public:
  Tenon(const Workspace& workspace, const QStringList& arguments, const QStringList& variables = {}) {
    const QString folder = QString::fromStdString(workspace.path().string());
    auto environment = QProcessEnvironment::systemEnvironment();
    environment.insert("TENON_CACHE", folder + "/cache");
    environment.insert("TMPDIR", folder);
    environment.insert("PATH", TENON_SOURCE_DIR "/tests/launch/fake:" + environment.value("PATH"));
    for (const QString& variable : variables)
      environment.insert(variable.section('=', 0, 0), variable.section('=', 1));
    setProcessEnvironment(environment);
    setWorkingDirectory(folder);
    start(TENON_BIN_DIR "/tenon", arguments);
  }
  Tenon(const Workspace& workspace, const char* arguments, const QStringList& variables = {})
      : Tenon(workspace, splitCommand(QString(arguments)), variables) {}

  int code() { return state() == NotRunning || waitForFinished(kLongestWaitMs) ? exitCode() : -1; }
  const QByteArray& said() { return said_ += readAllStandardError(); }
  bool says(const char* words) {
    return QTest::qWaitFor([&] { return said().contains(words) || state() == NotRunning; }, kLongestWaitMs) &&
           said().contains(words);
  }
  void send(int signal) const { ::kill(static_cast<pid_t>(processId()), signal); }

 private:
  QByteArray said_;
};

struct Shop : Workspace {
  explicit Shop(const std::string& pipeline = kCopy, const std::string& beam = "") {
    write("orders.csv", "id,shop\n1,7\n2,\n3,7\n");
    write("p.yaml", pipeline);
    write("beam.sh", beam);
  }

  QStringList lines(const std::string& name) const {
    return QString::fromStdString(read(name)).split('\n', Qt::SkipEmptyParts);
  }
  bool has(const std::string& name) const { return std::filesystem::exists(path(name)); }
  qsizetype survivors() const {
    return std::ranges::count_if(lines("pids"),
                                 [](const QString& id) { return QDir("/proc/" + id).exists(); });
  }
};

}  // namespace

class LaunchTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void startsBeamWithTheExportAndNoShell() {
    const Shop shop(
        std::string(kCopy) + "options: {runner: DataflowRunner, job_name: kept}\nx-tenon: {version: 1}\n",
        "echo \"check $NO_GCE_CHECK\"; printf 'red \\033[31m\\n' >&2; echo id > out.csv; stat -c %a $TMPDIR "
        "> mode");
    Tenon tenon(shop, {"run", "p.yaml", "--runner", "direct", "--python", "python", "--",
                       "--a=$(touch x); 'b'", "[local]"});
    QCOMPARE(tenon.code(), 0);
    const QStringList arguments = shop.lines("arguments.txt");
    QCOMPARE(arguments.first(2), (QStringList{"-m", "apache_beam.yaml.main"}));
    QCOMPARE(arguments.sliced(3), (QStringList{"--runner=FnApiRunner", "--a=$(touch x); 'b'", "[local]"}));
    QVERIFY(!QFile::exists(arguments[2].section('=', 1)));
    QCOMPARE(shop.read("mode"), "700\n");
    const std::string seen = shop.read("seen.yaml");
    QVERIFY(seen.contains("job_name: kept") && !seen.contains("DataflowRunner") && !seen.contains("x-tenon"));
    QVERIFY2(tenon.said().contains("check true\nred ") && !tenon.said().contains('\033'), tenon.said());
    QVERIFY2(tenon.said().endsWith("Beam wrote out.csv\n"), tenon.said());
  }

  void namesTheShardsWrittenAndNoOldFile() {
    const Shop shop(kCopy, "echo id > out.csv-00000-of-00001");
    shop.write("out.csv", "old\n");
    shop.write("out.csv-00001-of-00002", "old\n");
    Tenon tenon(shop, "run p.yaml --runner direct --python python");
    QCOMPARE(tenon.code(), 0);
    QCOMPARE(tenon.said(), "Beam wrote out.csv-00000-of-00001\n");
  }

  void errorsLandOnTheirSteps_data() {
    QTest::addColumn<QString>("log");
    QTest::addColumn<QString>("expected");
    QTest::newRow("building") << "ValueError: Error applying transform \"Save\" at line 90: no such field"
                              << "p.yaml:5:14: error: Beam failed: no such field\n";
    QTest::newRow("running")
        << "KeyError: 'id' [while running 'Big/small/Filter(<lambda>)']\nINFO: Shutting down"
        << "p.yaml:4:14: error: Beam failed: KeyError: 'id'\n";
    QTest::newRow("wrapped")
        << "OSError: disk\nfull [while running 'Outer/Orders@7/Save']\nRuntimeError: state FAILED"
        << "p.yaml:3:14: error: Beam failed: OSError: disk\n";
    QTest::newRow("of no step") << "ImportError: no grpc"
                                << "tenon: error: Beam failed: ImportError: no grpc\n";
    QTest::newRow("silent") << "" << "tenon: error: Beam ended with code 3.\n";
  }
  void errorsLandOnTheirSteps() {
    QFETCH(QString, log);
    QFETCH(QString, expected);
    const Shop shop(kCopy, "cat log; exit 3");
    shop.write("log", log.toStdString());
    Tenon tenon(shop, "run p.yaml --runner direct --python python");
    QCOMPARE(tenon.code(), 1);
    QVERIFY2(tenon.said().contains(expected.toUtf8()), tenon.said());
  }

  void cancelEndsTheWholeTree() {
    const Shop shop(kCopy, std::string(kFamily) + "wait");
    Tenon tenon(shop, "run p.yaml --runner direct --python python");
    QVERIFY(tenon.says("started"));
    QCOMPARE(shop.survivors(), 3);
    tenon.send(SIGINT);
    QCOMPARE(tenon.code(), 130);
    QCOMPARE(shop.survivors(), 0);
    QVERIFY(!shop.has("beam-temp-out.csv-1"));
    QVERIFY(!QFile::exists(shop.lines("scratch").first()));
  }

  void nothingOutlivesBeam() {
    const Shop shop(kCopy, kFamily);
    QCOMPARE(Tenon(shop, "run p.yaml --runner direct --python python").code(), 0);
    QCOMPARE(shop.lines("pids").size(), 3);
    QCOMPARE(shop.survivors(), 0);
  }

  void nothingOutlivesAKilledTenon() {
    const Shop shop(kCopy, std::string(kFamily) + "wait");
    Tenon tenon(shop, "run p.yaml --runner direct --python python");
    QVERIFY(tenon.says("started"));
    tenon.send(SIGKILL);
    tenon.code();
    QTRY_COMPARE_WITH_TIMEOUT(shop.survivors(), 0, kLongestWaitMs);
  }

  void installsOnlyWhenToldAndOnlyOnce() {
    const Shop shop;
    Tenon unasked(shop, "run p.yaml --runner direct");
    QCOMPARE(unasked.code(), 1);
    QVERIFY2(unasked.said().contains("--yes") && !unasked.said().contains("JDK"), unasked.said());
    QVERIFY(!shop.has("cache"));

    QCOMPARE(Tenon(shop, "run p.yaml --runner direct --yes").code(), 0);
    QCOMPARE(Tenon(shop, "run p.yaml --runner direct").code(), 0);
    QCOMPARE(shop.lines("cache/installs.txt").size(), 1);
  }

  void javaIsAskedForOnlyWhereItIsNeeded() {
    const Shop shop(kJoin);
    const auto wanted = [&](const char* arguments) {
      Tenon tenon(shop, arguments);
      tenon.code();
      QStringList found;
      for (const char* part : {"JDK", "SQL", "Flink", "Spark"})
        if (tenon.said().contains(part)) found.append(part);
      return found.join(' ');
    };
    QCOMPARE(wanted("run p.yaml --runner direct"), "JDK SQL");
    QCOMPARE(wanted("run p.yaml --runner direct --no-java"), "");
    QCOMPARE(wanted("run p.yaml --runner spark --no-java"), "JDK Spark");
  }

  void jobServersGetThePrivateJava() {
    const Shop shop;
    const QByteArray path = qgetenv("PATH");
    qputenv("TENON_CACHE", shop.path("cache").c_str());
    qputenv("PATH", TENON_SOURCE_DIR "/tests/launch/fake");
    const BeamTools tools = findBeamTools({.runners = {BeamRunner::Flink}}, {});
    qputenv("PATH", path);
    const std::string& home = tools.variables.at("JAVA_HOME");
    QVERIFY(home.starts_with(shop.path("cache").string()));
    QVERIFY(tools.variables.at("PATH").starts_with(home + "/bin:"));
  }

  void aFailedOrInterruptedInstallIsNotUsed() {
    const Shop shop;
    QCOMPARE(Tenon(shop, "beam-env --yes", {"FAKE_PIP_CODE=1"}).code(), 1);
    QCOMPARE(Tenon(shop, "beam-env").code(), 1);

    shop.write("cache/hold", "");
    Tenon interrupted(shop, "beam-env --yes");
    QVERIFY(interrupted.says("creating"));
    interrupted.send(SIGINT);
    QCOMPARE(interrupted.code(), 130);
    QCOMPARE(Tenon(shop, "beam-env").code(), 1);

    std::filesystem::remove(shop.path("cache/hold"));
    Tenon whole(shop, "beam-env --yes");
    QCOMPARE(whole.code(), 0);
    const QJsonDocument answer = QJsonDocument::fromJson(whole.readAllStandardOutput());
    QVERIFY(QFile::exists(answer["python"].toString()));
    QCOMPARE(answer["environment"]["NO_GCE_CHECK"].toString(), "true");
    QCOMPARE(answer["options"]["direct"][0].toString(), "--runner=FnApiRunner");
  }

  void twoInstallsAtOnceMakeOne() {
    const Shop shop;
    shop.write("cache/hold", "");
    Tenon first(shop, "beam-env --yes");
    QVERIFY(first.says("creating"));
    Tenon second(shop, "beam-env --yes");
    QVERIFY(second.says("Waiting"));
    std::filesystem::remove(shop.path("cache/hold"));
    QCOMPARE(first.code(), 0);
    QCOMPARE(second.code(), 0);
    QCOMPARE(shop.lines("cache/installs.txt").size(), 1);
  }

  void anAddressMeansACluster() {
    const auto isCluster = [](BeamRunner runner, std::vector<std::string> options,
                              const char* pipeline = "") {
      return namesCluster({.runner = runner, .options = std::move(options)}, *readDocument(pipeline));
    };
    QVERIFY(!isCluster(BeamRunner::Flink, {}));
    QVERIFY(!isCluster(BeamRunner::Flink, {"--flink_master", "[local]"}));
    QVERIFY(isCluster(BeamRunner::Flink, {"--flink_master", "flink.invalid:8081"}));
    QVERIFY(isCluster(BeamRunner::Flink, {}, "options: {flink_master: 'flink.invalid:8081'}"));
    QVERIFY(!isCluster(BeamRunner::Spark, {"--spark_master_url=local[2]"}));
    QVERIFY(isCluster(BeamRunner::Spark, {"--spark_master_url=spark://spark.invalid"}));
    QVERIFY(!isCluster(BeamRunner::Direct, {"--flink_master=flink.invalid:8081"}));
  }

  void dataflowIsShownAndNotStarted() {
    const Shop shop;
    Tenon tenon(shop, {"run", "p.yaml", "--runner", "dataflow", "--python", "python", "--", "--project",
                       "it's $(x) `y`"});
    QCOMPARE(tenon.code(), 0);
    QVERIFY(!shop.has("arguments.txt"));
    for (const char* missing : {"Missing: --region", "Missing: --temp_location", "Missing: --bucket"})
      QVERIFY2(tenon.said().contains(missing), tenon.said());
    QVERIFY(!tenon.said().contains("--project"));

    // A shell must read the command back as the same words. Here `python` is a function that prints them.
    QProcess shell;
    shell.start("sh", {"-c", R"(python() { printf '%s\n' "$@"; }; )" + tenon.readAllStandardOutput()});
    QVERIFY(shell.waitForFinished());
    const QStringList words = QString(shell.readAllStandardOutput()).split('\n', Qt::SkipEmptyParts);
    QCOMPARE(words.sliced(3), (QStringList{"--runner=DataflowRunner", "--project", "it's $(x) `y`"}));
    QVERIFY(QFile::exists(words[2].section('=', 1)));
  }

  void refusesBeforeStartingBeam_data() {
    QTest::addColumn<QString>("arguments");
    QTest::addColumn<int>("code");
    QTest::addColumn<QString>("words");
    QTest::newRow("no such Python") << "--runner direct --python ./none" << 1
                                    << "tenon: error: There is no program ./none";
    QTest::newRow("no Python") << "--runner direct --python false" << 1 << "does not work as a Python";
    QTest::newRow("two runners") << "--runner direct --python python -- --runner X" << 1 << "Remove --runner";
    QTest::newRow("for Beam only") << "--no-java" << 2 << "need a --runner";
    QTest::newRow("expectation") << "--runner direct --python python --no-java" << 1 << "at most one match";
  }
  void refusesBeforeStartingBeam() {
    QFETCH(QString, arguments);
    QFETCH(int, code);
    QFETCH(QString, words);
    const Shop shop(words.contains("match")
                        ? std::string(kJoin) +
                              "x-tenon: {expect: {Pairs: [{each: a, has: at_most_one, in: b}]}}\n"
                        : kCopy);
    Tenon tenon(shop, QProcess::splitCommand("run p.yaml " + arguments));
    QCOMPARE(tenon.code(), code);
    QVERIFY2(tenon.said().contains(words.toUtf8()), tenon.said());
    QVERIFY(!shop.has("arguments.txt"));
  }

  void exportRebasesPathsAndSparesOtherFiles() {
    const Shop shop;
    QCOMPARE(Tenon(shop, "export p.yaml -o far/beam.yaml").code(), 0);
    QVERIFY(shop.read("far/beam.yaml").contains("../orders.csv"));

    std::filesystem::create_symlink("p.yaml", shop.path("link.yaml"));
    for (const char* name : {"p.yaml", "link.yaml", "orders.csv", "beam.sh"}) {
      const std::string before = shop.read(name);
      QCOMPARE(Tenon(shop, QStringList{"export", "p.yaml", "-o", name}).code(), 1);
      QCOMPARE(shop.read(name), before);
    }
  }

  void checkListsDifferencesAndFixRemovesThem() {
    Shop shop(kJoin);
    const auto fixable = [&] {
      Tenon tenon(shop, "check p.yaml --beam --format json");
      tenon.code();
      QList<QJsonValue> found;
      for (const QJsonValue problem :
           QJsonDocument::fromJson(tenon.readAllStandardOutput())["problems"].toArray())
        if (!problem["fix"]["edits"].toArray().isEmpty()) found.append(problem);
      return found;
    };
    QVERIFY(std::ranges::any_of(fixable(), [](const QJsonValue& problem) {
      return problem["step"] == "Pairs" && problem["shows_in_data"].toBool();
    }));
    const QStringList rows = sortedLines(shop.rows(shop.request(kJoin), "Pairs"));
    QCOMPARE(rows.size(), 4);

    QCOMPARE(Tenon(shop, "check p.yaml --beam --fix").code(), 0);
    QVERIFY(fixable().isEmpty());
    QCOMPARE(sortedLines(shop.rows(shop.request(shop.read("p.yaml")), "Pairs")), rows);
  }
};

QTEST_GUILESS_MAIN(LaunchTest)
#include "launch_test.moc"
