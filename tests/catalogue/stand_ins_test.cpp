// A stand-in feeds checks and previews, and never a run or an export.
#include "core/transforms/stand_ins.hpp"

#include <QTest>

#include "core/engine/beam_advisor.hpp"
#include "core/engine/pipeline_tests.hpp"
#include "tests/core/workspace.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

constexpr const char* kOrders = "id,qty\n1,5\n2,7\n3,20\n";
constexpr const char* kTopic = "{type: ReadFromKafka, name: In, config: {topic: t}}";
constexpr const char* kBig = "{type: Filter, name: Big, input: In, config: {keep: qty > 10}}";

std::string pipelineOf(std::initializer_list<std::string> steps, const std::string& standIn = "orders.csv") {
  std::string text = "pipeline:\n  transforms:\n";
  for (const std::string& step : steps) text.append("    - ").append(step).append("\n");
  return standIn.empty() ? text : text + "x-tenon:\n  version: 1\n  stand_in:\n    In: " + standIn + '\n';
}

QStringList codesOf(const Diagnostics& diagnostics) {
  QStringList codes;
  for (const Diagnostic& diagnostic : diagnostics) codes << QString::fromStdString(diagnostic.code);
  return codes;
}

struct Orders : Workspace {
  Orders() { write("orders.csv", kOrders); }

  std::expected<Exported, Diagnostics> exported(const std::string& text) {
    return BeamAdvisor(engine).exportPipeline(request(text), {.withoutJava = true});
  }
};

}  // namespace

class StandInsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void feedsTheStepsAfterIt_data() {
    QTest::addColumn<QString>("step");
    QTest::newRow("a service") << kTopic;
    QTest::newRow("an unknown type") << "{type: Mine, name: In}";
    QTest::newRow("a remote file") << "{type: ReadFromParquet, name: In, config: {path: 's3://b/o.parquet'}}";
    QTest::newRow("after a service") << "{type: Sql, name: In, input: Far, config: {query: q}}";
    QTest::newRow("a language") << "{type: Filter, name: In, input: Far, config: {language: sql, keep: x}}";
  }
  void feedsTheStepsAfterIt() {
    QFETCH(const QString, step);
    Orders orders;
    const Request request = orders.request(pipelineOf({"{type: ReadFromJdbc, name: Far}", step.toStdString(),
                                                       kBig, "{type: WriteToBigQuery, input: Big}"}));
    QCOMPARE(orders.rows(request, "Big"), "{\"id\":3,\"qty\":20}\n");
    const Analysis analysis = orders.engine.check(request).value();
    QVERIFY(!hasErrors(analysis.diagnostics));
    QVERIFY(usesStandIn(analysis.diagnostics, "In") && !usesStandIn(analysis.diagnostics, "Far"));
    QList<bool> offers;
    for (StepId id = 0; id < 4; ++id)
      offers << takesStandIn(request.document->steps[id], analysis.steps[id], analysis.diagnostics);
    QCOMPARE(offers, (QList{true, true, false, false}));
    QCOMPARE(orders.engine.countRows(request).value().rows[2], 1U);
  }

  void checksTheStepsAfterIt() {
    Orders orders;
    const auto request =
        orders.request(pipelineOf({kTopic, "{type: Filter, input: In, config: {keep: qyt > 1}}"}));
    QCOMPARE(codesOf(orders.engine.check(request).value().diagnostics),
             (QStringList{"beam-only", "stand-in", "unknown-field"}));
  }

  void givesNoOtherOutput() {
    Orders orders;
    for (const char* config : {"{}", "{error_handling: {output: failed}}"}) {
      const auto request =
          orders.request(pipelineOf({std::string("{type: Mine, name: In, config: ") + config + '}',
                                     "{type: LogForTesting, input: In.failed}"}));
      QVERIFY(!hasErrors(orders.engine.check(request).value().diagnostics));
      QVERIFY(orders.rows(request).starts_with("beam-only"));
    }
  }

  void aTestRefusesIt() {
    Orders orders;
    const auto request =
        orders.request(pipelineOf({"{type: Create, name: A, config: {elements: [1]}}",
                                   "{type: Sql, name: In, input: A}", kBig}) +
                       "tests: [{expected_outputs: [{name: Big, elements: [{id: 3, qty: 20}]}]}]\n");
    const TestResult result = runTest(orders.engine, request, listTests(*request.document).value().at(0));
    QCOMPARE(result.error.value().code, "beam-only");
  }

  void isReadByItsOwnFormatOrAsTheStepWouldReadIt() {
    Orders orders;
    orders.write("o.jsonl", "{\"id\":7}\n");
    const std::string remote =
        "{type: ReadFromCsv, name: In, config: {path: 'gs://b/o', columns: {id: string}}}";
    QCOMPARE(orders.rows(orders.request(pipelineOf({remote}, "o.jsonl"))), "{\"id\":7}\n");
    QCOMPARE(orders.rows(orders.request(pipelineOf({remote}))),
             "{\"id\":\"1\"}\n{\"id\":\"2\"}\n{\"id\":\"3\"}\n");
  }

  void isIgnoredOnAStepThatRunsHere() {
    Orders orders;
    QCOMPARE(orders.rows(orders.request(pipelineOf({"{type: Create, name: In, config: {elements: [1]}}"}))),
             "{\"element\":1}\n");
  }

  void aBadOneIsOnlyAWarning() {
    Orders orders;
    for (const char* path : {"gone.csv", "gs://b/o.csv", "[a]", "''"}) {
      const Analysis analysis = orders.engine.check(orders.request(pipelineOf({kTopic, kBig}, path))).value();
      QCOMPARE(codesOf(analysis.diagnostics), (QStringList{"beam-only", "bad-stand-in"}));
      QVERIFY(!hasErrors(analysis.diagnostics));
      QCOMPARE(analysis.steps[0].state, StepState::BeamOnly);
    }
  }

  void aRunRefusesIt() {
    Orders orders;
    const auto run = orders.engine.run(
        orders.request(pipelineOf({kTopic, "{type: WriteToCsv, input: In, config: {path: out.csv}}"})), {});
    QVERIFY(!run);
    QCOMPARE(codesOf(run.error()), QStringList{"beam-only"});
    QCOMPARE(orders.fileNames(), QStringList{"orders.csv"});
  }

  void exportRewritesOnlyTheStepsAfterIt() {
    Orders orders;
    const Exported exported =
        orders
            .exported(pipelineOf(
                {kTopic, "{type: Combine, input: In, config: {group_by: id, combine: {qty: max}}}"}))
            .value();
    QVERIFY(exported.text.contains(kTopic));
    QVERIFY(exported.text.contains("if v is not None"));
    QVERIFY(!exported.text.contains("orders.csv") && !exported.text.contains("x-tenon"));
    QCOMPARE(exported.differences.at(0).diagnostic.code, "beam-stand-in");
    QCOMPARE(orders.exported(exported.text).value().text, exported.text);
  }

  void exportDoesNotTakeItsSizeForTheRealOne() {
    Orders orders;
    std::string shops = "id,city\n";
    for (int id = 0; id < 100; ++id) shops += std::to_string(id) + ",Oslo\n";
    orders.write("shops.csv", shops);
    const Exported exported =
        orders
            .exported(pipelineOf({kTopic, "{type: ReadFromCsv, name: Shops, config: {path: shops.csv}}",
                                  "{type: Join, input: {o: In, s: Shops}, config: {equalities: id}}"}))
            .value();
    QVERIFY(!exported.text.contains("side_input: o"));
  }

  void exportRefusesNamesThatItWouldHaveToChange() {
    Orders orders;
    orders.write("orders.csv", "Unit Price,qty\n1,2\n");
    const auto exported = orders.exported(pipelineOf({kTopic, kBig}));
    QVERIFY(!exported);
    QVERIFY(exported.error().at(0).message.contains("'Unit Price'"));
  }

  void isSetAndCleared() {
    const auto edited = [](const std::string& text, std::string_view path) {
      return applyEdits(text, setStandIn(*readDocument(text), 0, path).value());
    };
    const std::string plain = pipelineOf({kTopic}, "");
    QCOMPARE(edited(plain, ""), plain);
    const auto set = readDocument(edited(plain, "no: #1.csv"));
    QCOMPARE(standInOf(*set, set->steps[0])->text, "no: #1.csv");
    QVERIFY(!edited(set->text, "").contains("stand_in"));
  }

  void followsItsStepAndItsFile() {
    const auto document = readDocument(pipelineOf({kTopic}));
    const auto after = [&](const Edits& edits) { return applyEdits(document->text, edits.value()); };
    QVERIFY(after(renameStep(*document, 0, "Orders")).contains("Orders: orders.csv"));
    QVERIFY(!after(removeSteps(*document, std::array<StepId, 1>{0})).contains("orders.csv"));
    QVERIFY(after(rebasePaths(*document, "/a", "/a/b")).contains("In: ../orders.csv"));
  }
};

QTEST_GUILESS_MAIN(StandInsTest)
#include "stand_ins_test.moc"
