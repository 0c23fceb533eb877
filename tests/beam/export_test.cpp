// What an export looks like. That it gives the same rows on Beam is for the Python beside this file.
#include <QTest>

#include "core/base/files.hpp"
#include "core/engine/beam_advisor.hpp"
#include "tests/core/workspace.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

std::string steps(std::initializer_list<std::string> lines) {
  std::string text = "pipeline:\n  transforms:\n";
  for (const std::string& line : lines) text += "    - " + line + '\n';
  return text;
}

std::string joinOfFiles(const std::string& config) {
  return steps({"{type: ReadFromCsv, name: A, config: {path: a.csv}}",
                "{type: ReadFromCsv, name: B, config: {path: b.csv}}",
                "{type: Join, name: J, input: {a: A, b: B}, config: " + config + "}"});
}

QString typesIn(const std::string& text) {
  QStringList types;
  const SharedDocument document = readDocument(text);
  for (const Step& step : document->steps) types << QString::fromStdString(step.type);
  return types.join(' ');
}

QStringList codesOf(const std::vector<Difference>& differences, bool onlyShown = false) {
  QStringList codes;
  for (const Difference& each : differences)
    if (each.showsInData || !onlyShown)
      codes << QString::fromStdString(each.diagnostic.step + ' ' + each.diagnostic.code);
  return codes;
}

}  // namespace

class ExportTest : public QObject {
  Q_OBJECT

  Exported exported(const std::string& text, const ExportOptions& options = {}) {
    const auto result = BeamAdvisor(workspace_->engine).exportPipeline(workspace_->request(text), options);
    if (!result) throw std::runtime_error(result.error()[0].message);
    return *result;
  }

  std::vector<Difference> differences(const std::string& text) {
    return BeamAdvisor(workspace_->engine).differences(workspace_->request(text)).value();
  }

  QStringList rows(const std::string& text, std::string_view step) {
    return sortedLines(workspace_->rows(workspace_->request(text), step));
  }

  std::optional<Workspace> workspace_;

 private Q_SLOTS:
  void renamingFieldsReachesTheTests() {
    workspace_->write("priced.csv", "Unit Price\n1\n");
    const std::string text = steps({"{type: ReadFromCsv, name: A, config: {path: priced.csv}}"}) +
                             "tests: [{expected_outputs: [{name: A, elements: [{Unit Price: 1}]}]}]\n";
    const std::vector<Difference> found = differences(text);
    const auto renaming = std::ranges::find(found, "Rename the fields", &Difference::fixTitle);
    QVERIFY(applyEdits(text, renaming->fix().value()).contains("elements: [{Unit_Price: 1}]"));
  }

  void init() {
    workspace_.emplace();
    workspace_->write("a.csv", "k,year,x\n1,2020,1.5\n,2021,2\n");
    workspace_->write("b.csv", "k,year,zip\n1,2020,007\n,2021,12\n");
  }

  void leavesAloneWhatNeedsNoFix() {
    const std::string text =
        "# Two tables.\n" +
        steps({"{type: Create, name: A, config: {elements: [{k: 1, n: 2}]}}  # Kept.",
               "{type: Create, name: B, config: {elements: [{k: null}, {k: 1}]}}",
               "{type: Join, name: J, input: {a: A, b: B}, config: {equalities: k}}",
               "{type: Filter, name: F, input: J, config: {language: python, keep: n > 1 and k}}",
               "{type: Combine, name: C, input: F, config: {group_by: k, combine: {n: sum}}}",
               "{type: LogForTesting, input: C}"});
    QCOMPARE(codesOf(differences(text)), QStringList());
    QCOMPARE(exported(text).text, text);
    QVERIFY(exported(text).needsJava);
    QCOMPARE(exported(text + "x-tenon: {version: 1, layout: {A: [0, 0]}}\n").text, text);
  }

  void usesTheSmallestRewrite_data() {
    QTest::addColumn<QString>("config");
    QTest::addColumn<bool>("withoutJava");
    QTest::addColumn<QString>("types");
    QTest::newRow("left") << "{type: left, equalities: k, fields: {b: [zip]}}" << false << "Filter Join";
    QTest::newRow("outer") << "{type: outer, equalities: k}" << false
                           << "MapToFields MapToFields Join MapToFields";
    QTest::newRow("reserved key") << "{equalities: year}" << false
                                  << "MapToFields MapToFields Join MapToFields";
    QTest::newRow("reserved field") << "{equalities: k, fields: {a: [year]}}" << false
                                    << "Filter Join MapToFields";
    QTest::newRow("without Java") << "{type: outer, equalities: [{a: x, b: year}]}" << true << "Join";
  }

  void usesTheSmallestRewrite() {
    QFETCH(QString, config);
    QFETCH(bool, withoutJava);
    QFETCH(QString, types);
    const std::string text = joinOfFiles(config.toStdString());
    const Exported result = exported(text, {.withoutJava = withoutJava});
    QCOMPARE(typesIn(result.text), "ReadFromCsv ReadFromCsv " + types);
    QCOMPARE(result.needsJava, !withoutJava);
    QCOMPARE(rows(result.text, "J"), rows(text, "J"));
    QCOMPARE(exported(result.text).text, result.text);
    for (const auto& [name, origin] : result.origins)
      QCOMPARE(origin, name == "A" || name == "B" ? name : "J");
  }

  void holdsOnlyASmallDroppedSideInMemory() {
    workspace_->write("a.csv", "k\n" + std::string(100, '\n') + "1\n");
    QVERIFY(exported(joinOfFiles("{type: left, equalities: k}"), {.withoutJava = true})
                .text.contains("side_input: b"));
    QVERIFY(!exported(joinOfFiles("{type: right, equalities: k}"), {.withoutJava = true})
                 .text.contains("side_input: b"));
  }

  void keepsEveryComment() {
    const std::string text = R"(# one
pipeline:
  transforms:
    - type: ReadFromCsv  # two
      name: A
      config: {path: a.csv}  # three
    # four
    - type: Join
      name: J
      input:
        order: A  # five
        b: A
      config:
        # six
        type: outer  # seven
        equalities:
          - order: x  # eight
            b: k
        fields:
          order: [year]  # nine
          # ten
          b: []
    - type: Combine
      input: J
      config:
        group_by: []
        combine:
          year: mean  # eleven
# twelve
x-tenon:
  version: 1
)";
    const std::string result = exported(text).text;
    for (const char* word :
         {"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"})
      QVERIFY2(result.contains(std::string("# ") + word + '\n'), word);
    QVERIFY(!result.contains("x-tenon"));
  }

  void saysWhatTheDataShows() {
    const std::string text = joinOfFiles("{equalities: k}");
    QCOMPARE(codesOf(differences(text)), QStringList({"A beam-reader", "B beam-reader", "J beam-null-keys"}));
    QCOMPARE(codesOf(differences(text), true), QStringList({"B beam-reader", "J beam-null-keys"}));
    workspace_->write("b.csv", "k,zip\n1,7\n");
    QCOMPARE(codesOf(differences(text), true), QStringList());
  }

  void warnsAfterARunThatBeamWouldDiffer() {
    const auto warnedSteps = [&](const std::string& text) {
      QStringList names;
      const RunSummary summary = workspace_->engine.run(workspace_->request(text), {}).value();
      for (const Diagnostic& warning : summary.warnings)
        if (warning.code == "beam-other-rows") names << QString::fromStdString(warning.step);
      return names;
    };
    const std::string text = joinOfFiles("{equalities: k}");
    QCOMPARE(warnedSteps(text), QStringList({"B", "J"}));
    QCOMPARE(warnedSteps(joinOfFiles("{equalities: year}")), QStringList("B"));
    QCOMPARE(warnedSteps(exported(text).text), QStringList());
    QCOMPARE(warnedSteps(exported(text, {.withoutJava = true}).text), QStringList());
  }

  void fixesOneAtATimeKeepTheRows() {
    workspace_->write("a.csv", "k;Unit Price;class\n1;1.5;x\n;2;y\n");
    std::string text = joinOfFiles("{type: outer, equalities: [{a: Unit Price, b: k}]}") +
                       "    - {type: Combine, name: C, input: J, config: {group_by: zip, combine: {m: "
                       "{value: Unit Price, fn: mean}}}}\n";
    const QStringList expected = rows(text, "C");
    QCOMPARE(expected.size(), 3);
    int fixCount = 0;
    for (auto left = differences(text); !left.empty(); left = differences(text)) {
      text = applyEdits(text, left.back().fix().value());
      QCOMPARE(rows(text, "C"), expected);
      QCOMPARE_LT(++fixCount, 12);
    }
    QCOMPARE(exported(text).text, text);
  }

  void movesPaths() {
    const std::string text = steps({"{type: ReadFromCsv, name: A, config: {path: a.csv}}",
                                    "{type: WriteToCsv, input: A, config: {path: out/a.csv}}"});
    const std::string moved = exported(text, {.folder = workspace_->path("far/away")}).text;
    QVERIFY(moved.contains("../../a.csv") && moved.contains("../../out/a.csv"));
    const std::string remote = exported(text, {.bucket = "gs://b/dir/"}).text;
    QVERIFY(remote.contains("'gs://b/dir/a.csv'") && remote.contains("'gs://b/dir/out/a.csv'"));
    QCOMPARE(exported(remote).text, remote);
    workspace_->write("data/c.csv", "k\n1\n");
    QVERIFY(exported(steps({"{type: ReadFromCsv, config: {path: c.csv}}"}) +
                     "x-tenon: {version: 1, base: data}\n")
                .text.contains("path: data/c.csv"));
  }

  void refusesByName_data() {
    QTest::addColumn<QString>("last");
    QTest::newRow("untrusted code")
        << "{type: Filter, name: X, input: A, config: {language: python, keep: {callable: os.getcwd}}}";
    QTest::newRow("renamed field into SQL") << "{type: Sql, name: X, input: C, config: {query: select 1}}";
    QTest::newRow("guessed footer") << "{type: ReadFromCsv, name: X, config: {path: total.tsv}}";
    QTest::newRow("odd keys, stacked") << "{type: Flatten, name: X, input: [N, N]}";
    QTest::newRow("odd keys, to Parquet")
        << "{type: WriteToParquet, name: X, input: N, config: {path: o.parquet}}";
    QTest::newRow("spelled numbers as text") << "{type: Flatten, name: X, input: [A, C]}";
    QTest::newRow("nested key") << "{type: Join, name: X, input: {a: N, b: N}, config: {equalities: v}}";
    QTest::newRow("remote file beside local")
        << "{type: ReadFromCsv, name: X, config: {path: 'gs://b/a.csv'}}";
    QTest::newRow("files of two dialects") << "{type: ReadFromCsv, name: X, config: {path: '*.csv'}}";
    QTest::newRow("field with no values")
        << "{type: Filter, name: X, input: N, config: {keep: 'e is not None and e > 1'}}";
  }

  void refusesByName() {
    QFETCH(QString, last);
    workspace_->write("c.csv", "k;year\n1;2\n");
    workspace_->write("n.jsonl", R"({"x": "text", "v": [1], "e": null, "o": {"a b": 1}})");
    workspace_->write("total.tsv", "n\tq\na\t1\nb\t2\nTotal\t3\n");
    const Request request = workspace_->request(steps(
        {"{type: ReadFromCsv, name: A, config: {path: a.csv}}",
         "{type: ReadFromJson, name: N, config: {path: n.jsonl}}",
         "{type: Create, name: C, config: {elements: [{x: text, unit price: 1}]}}", last.toStdString()}));
    const auto result = BeamAdvisor(workspace_->engine).exportPipeline(request, {});
    QVERIFY(!result);
    QCOMPARE(describeError(result.error()[0], *request.document).substr(0, 26), "beam-refused at pipeline:6");
    QCOMPARE(result.error()[0].step, "X");
  }

  void anUnfinishedStepIsNotRefused() {
    workspace_->write("priced.csv", "Unit Price\n1\n");
    const QStringList codes =
        codesOf(differences(steps({"{type: ReadFromCsv, name: A, config: {path: priced.csv}}",
                                   "{type: MapToFields, name: X, input: A}"})));
    QVERIFY(!codes.isEmpty());
    QVERIFY2(!codes.contains("X beam-refused"), qPrintable(codes.join(", ")));
  }

  void quotesWhatBeamWouldNotTakeAsText() {
    const std::string text =
        exported(
            steps({"{type: ReadFromCsv, name: A, config: {path: b.csv, na_values: [NO, 1.50]}}",
                   "{type: WriteToCsv, input: A, config: {path: 'gs://b/c.csv', header: [no, 010, c]}}"}))
            .text;
    QVERIFY2(text.contains(R"(["NO", "1.50"])") && text.contains(R"(["no", "010", c])"),
             text.substr(0, 500).c_str());
  }

  void writesOnlyTheYamlThatBeamReads_data() {
    QTest::addColumn<QString>("written");
    QTest::addColumn<QString>("wanted");
    const QString start = "pipeline:\n  transforms:\n    - type: Create\n      config:\n        elements:\n";
    const auto add = [&](const char* name, const char* written, const char* wanted) {
      QTest::newRow(name) << start + "        - " + written << start + "        - " + wanted;
    };
    add("tabs between", "{a:\tb,\tc: 'd\te'}\t# f\tg\n", "{a: b, c: 'd\te'} # f\tg\n");
    add("tab inside", "a: b\tc\t\n", "a: \"b\\tc\" \n");
    add("tab after a bar", "a: |\t\n            b\n\n", "a: \"b\\n\"\n\n");
    add("question in brackets", "{a: why?}\n", "{a: \"why?\"}\n");
    add("question outside", "a: why?\n", "a: why?\n");
    add("last line", "a: |\n            b\n", "a: \"b\\n\"\n");
    add("last but one", "a: |\n            b\tc\n\n", "a: |\n            b\tc\n\n");
    const QString commented = "# Has no {{ variable }}.\n" + start + "        - a: 1\n";
    QTest::newRow("byte-order mark") << QChar(QChar::ByteOrderMark) + commented << commented;
  }

  void writesOnlyTheYamlThatBeamReads() {
    QFETCH(QString, written);
    QFETCH(QString, wanted);
    QCOMPARE(exported(written.toStdString()).text, wanted.toStdString());
    QCOMPARE(differences(written.toStdString()).empty(), written == wanted);
  }

  void reviewsAroundABrokenStep() {
    workspace_->write("a.csv", "Shop No\n1\n");
    const std::string text = steps({"{type: ReadFromCsv, name: A, config: {path: a.csv}}",
                                    "{type: Create, name: B, input: Lost, config: {elements: [{no: 1}]}}",
                                    "{type: ReadFromCsv, name: C, input: Lost, config: {path: a.csv}}"});
    QVERIFY(codesOf(differences(text)).contains("A beam-field-name"));
  }

  void doesNotStandInForAChangedProvider() {
    std::string text = exported(joinOfFiles("{equalities: k}")).text;
    text.replace(text.find("nothing is guessed"), 7, "all");
    QCOMPARE(workspace_->engine.check(workspace_->request(text)).value().steps[0].state, StepState::BeamOnly);
  }

  void providersHoldNoJinja() {
    for (const auto& file : std::filesystem::directory_iterator(TENON_SOURCE_DIR "/resources/providers")) {
      if (file.is_directory()) continue;
      const std::string source = readFile(file.path()).value();
      QVERIFY2(!source.contains("{{") && !source.contains("{%") && !source.contains("{#"),
               file.path().c_str());
    }
  }
};

QTEST_APPLESS_MAIN(ExportTest)
#include "export_test.moc"
