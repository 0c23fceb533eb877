// Values that other tools lose by guessing a type from the first rows, or by reading every number as a
// double.
#include <QTest>

#include "tests/core/workspace.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

std::string repeated(std::string_view line, std::size_t count) {
  std::string text;
  while (count-- > 0) text += line;
  return text;
}

Request leftJoin(const Workspace& workspace, const std::string& a, const std::string& b) {
  workspace.write("a.csv", a);
  workspace.write("b.csv", b);
  return workspace.request(R"(pipeline:
  transforms:
    - {type: ReadFromCsv, name: A, config: {path: a.csv}}
    - {type: ReadFromCsv, name: B, config: {path: b.csv}}
    - {type: Join, input: {a: A, b: B}, config: {equalities: k, type: left, fields: {a: [k], b: [v]}}}
)");
}

Request summing(const Workspace& workspace, const std::string& options = {}) {
  return workspace.request("pipeline: {type: chain, transforms: [{type: ReadFromCsv, config: {path: f, " +
                           options + "}}, {type: Combine, config: {group_by: [], combine: {n: sum}}}]}");
}

}  // namespace

class CsvTypesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void keepsLeadingZeros() {
    Workspace workspace;
    QCOMPARE(workspace.rows(leftJoin(workspace, "k\n00420\n420\n", "k,v\n00420,1\n")),
             "{\"k\":\"00420\",\"v\":1}\n{\"k\":\"420\",\"v\":null}\n");
  }

  void tellsLongIdsApart() {
    Workspace workspace;
    QCOMPARE(
        workspace.rows(leftJoin(workspace, "k\n12345678901234567890\n", "k,v\n12345678901234567891,1\n")),
        "{\"k\":\"12345678901234567890\",\"v\":null}\n");
  }

  void keepsBigIntegersBesideNulls() {
    Workspace workspace;
    QCOMPARE(workspace.rows(leftJoin(workspace, "k\n1\n2\n", "k,v\n1,9007199254740993\n")),
             "{\"k\":1,\"v\":9007199254740993}\n{\"k\":2,\"v\":null}\n");
  }

  void offersBothReadingsOfAPaddedKey() {
    Workspace workspace;
    const auto summary = workspace.engine.print(leftJoin(workspace, "k\n042\n", "k,v\n42,1\n"), 2,
                                                TextFormat::Csv, [](std::string_view) {});
    QVERIFY(!summary.has_value());
    const Diagnostic& error = summary.error().front();
    QCOMPARE(error.code, "ambiguous-key");
    QVERIFY2(error.remedy.contains("as text") && error.remedy.contains("as numbers"), error.remedy.c_str());
  }

  void runWarnsOfLateStrayQuotes() {
    Workspace workspace;
    const std::string clean = repeated("1,x\n", 100'000);
    workspace.write("f", "n,t\n" + clean + "2,\"x\n3,5\"\n" + clean);
    const Request request = workspace.request(
        "pipeline: {type: chain, transforms: [{type: ReadFromCsv, config: {path: f}}, "
        "{type: WriteToCsv, config: {path: g}}]}");
    const RunSummary summary = workspace.engine.run(request, {}).value();
    QCOMPARE(summary.outputs.at(0).rowCount, 200'001U);
    QCOMPARE(describeError(summary.warnings.at(0), *request.document), "unclear-quotes at f:100002:1");
  }

  void namesTheLineThatMadeAColumnText_data() {
    QTest::addColumn<QByteArray>("line");
    QTest::newRow("integers") << QByteArray("17;x\n");
    QTest::newRow("decimal commas") << QByteArray("17,25;x\n");
  }

  void namesTheLineThatMadeAColumnText() {
    QFETCH(QByteArray, line);
    Workspace workspace;
    workspace.write("f", "n;t\n" + repeated(line.toStdString(), 300'000) + "17B;x\n");
    const ColumnProfile profile = workspace.engine.profile(summing(workspace), 0).value().at(0);
    QCOMPARE(profile.field.type, Type::Text);
    QCOMPARE(profile.textCause.value().value, "17B");
    QCOMPARE(profile.textCause.value().place.line, 300'002U);
  }

  void sumsALateFraction() {
    Workspace workspace;
    for (const char* last : {"2.75;x\n", "2,75;x\n"}) {
      workspace.write(std::string("f"), "n;t\n" + repeated("1;x\n", 5000) + last);
      Request request = summing(workspace);
      for (const std::size_t chunkBytes : {0, 512}) {
        request.chunkBytes = chunkBytes;
        QCOMPARE(Workspace().rows(request), "{\"n\":5002.75}\n");
      }
    }
  }

  void sumsALateGroupedAmount() {
    Workspace workspace;
    workspace.write("f", "n;t\n" + repeated("599,50;x\n", 60'000) + "1.234,50;x\n");
    QCOMPARE(workspace.rows(summing(workspace)), "{\"n\":35971234.5}\n");
    workspace.write("f", "n,t\n" + repeated("599.50,x\n", 60'000) + "\"1,234.50\",x\n");
    QCOMPARE(workspace.rows(summing(workspace)), "{\"n\":35971234.5}\n");
  }

  void keepsLateGroupsThatOnlyAnotherColumnExplains() {
    Workspace workspace;
    workspace.write("f", "n;p\n" + repeated("1;1.000,5\n", 60'000) + "52.520;1\n");
    const ColumnProfile profile = workspace.engine.profile(summing(workspace), 0).value().at(0);
    QCOMPARE(profile.field.type, Type::Text);
  }

  void declaredTypeHoldsFromTheFirstChunk() {
    Workspace workspace;
    workspace.write("f", "n\n" + repeated("1\n", 5000) + "2.75\n");
    Request request = summing(workspace, "dtype: {n: number}");
    request.chunkBytes = 512;
    request.provisional = true;
    QCOMPARE(workspace.engine.check(request).value().steps[0].schema.value()[0].type, Type::Double);
  }
};

QTEST_APPLESS_MAIN(CsvTypesTest)
#include "csv_types_test.moc"
