// Python that runs in workers: its values, types and errors, and the trust that it needs.
#include "core/engine/beam_advisor.hpp"
#include "core/engine/pipeline_tests.hpp"
#include "core/run/document_code.hpp"
#include "tests/core/workspace.hpp"
#include "tests/python/private_python.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

// The lines of `code` start on line 9, and are those of the field `v`.
std::string mapping(const QString& code) {
  return "pipeline:\n  type: chain\n  transforms:\n    - {type: ReadFromCsv, config: {path: in.csv}}\n"
         "    - type: MapToFields\n      config:\n        fields:\n          v:\n            " +
         QString(code).replace('\n', "\n            ").toStdString() + '\n';
}

QString function(const QString& body, const QString& annotation = {}) {
  return "callable: |\n  def f(row)" + annotation + ":\n    " + QString(body).replace('\n', "\n    ");
}

std::string inlineFunction(const std::string& result) {
  return "{callable: \"def f(row): return " + result + "\"}";
}

std::string numbersUpTo(int count) {
  std::string text = "n\n";
  for (int n = 0; n < count; ++n) text += std::to_string(n) + '\n';
  return text;
}

}  // namespace

class FunctionsTest : public QObject {
  Q_OBJECT

  std::optional<Workspace> workspace_;

  Request trusted(std::string pipeline) const {
    Request request = workspace_->request(std::move(pipeline));
    request.trusted = true;
    return request;
  }
  QString rows(const Request& request) {
    return QString::fromStdString(workspace_->rows(request)).simplified();
  }
  Diagnostic errorOf(const Request& request) { return workspace_->engine.run(request, {}).error().front(); }

 private Q_SLOTS:
  void initTestCase() { installPythonOrSkip(); }
  void init() { workspace_.emplace().write("in.csv", "n,word,Unit Price\n1,键,1.5\n2,,2.5\n"); }

  void gives_data() {
    QTest::addColumn<QString>("code");
    QTest::addColumn<QString>("result");
    const auto row = [](const char* name, const QString& code, const char* result) {
      QTest::newRow(name) << code << result;
    };
    row("text and null", function("return row.word"), R"({"v":"键"} {"v":null})");
    row("only null", function("pass"), R"({"v":null} {"v":null})");
    row("boolean", function("return row.n > 1"), R"({"v":false} {"v":true})");
    row("widened", function("return row.n if row.word else 0.5"), R"({"v":1.0} {"v":0.5})");
    row("annotated", function("return row.n", " -> float | None"), R"({"v":1.0} {"v":2.0})");
    row("declared", function("return row.n") + "\noutput_type: number", R"({"v":1.0} {"v":2.0})");
    row("rows", function("return [beam.Row(a=row.n, b=(row.word,))]"),
        R"({"v":[{"a":1,"b":["键"]}]} {"v":[{"a":2,"b":[null]}]})");
    row("whole row", function("return row._asdict()"),
        R"({"v":{"n":1,"word":"键","Unit Price":1.5}} {"v":{"n":2,"word":null,"Unit Price":2.5}})");
    row("import of Beam", "callable: |\n  import apache_beam\n  lambda r: apache_beam.Row(a=r.n)",
        R"({"v":{"a":1}} {"v":{"a":2}})");
    row("module in a lambda", "callable: 'lambda r: [math.comb(k, 2) for k in [r.n + 1]]'",
        R"({"v":[1]} {"v":[3]})");
    row("built-in", "callable: len", R"({"v":3} {"v":3})");
    row("qualified", "callable: operator.length_hint", R"({"v":3} {"v":3})");
    row("expression", "expression: sum(math.ceil(x) for x in [n, `Unit Price`]) if '`' else 0",
        R"({"v":3} {"v":5})");
    row("no input", function("import sys\nreturn sys.stdin.read()"), R"({"v":""} {"v":""})");

    row("exception", function("return len(row.word)"), "python-exception at in.csv:3:1");
    row("syntax", function("x = 1\n# note\n\nreturn x +"), "python-load at pipeline:14:17");
    row("no module", "callable: nowhere.f", "python-load at pipeline:9:23");
    row("no function", "callable: |\n  x = 1\n  x", "python-load at pipeline:9:23");
    row("two kinds", "callable: len\nexpression: n", "bad-option at pipeline:9:13");
    row("missing file", "path: none.py\nname: f", "missing-file at pipeline:9:19");
    row("mixed", function("return row.word or 0"), "mixed-types at pipeline:9:23");
    row("boolean among integers", function("return row.n > 1 or 5"), "mixed-types at pipeline:9:23");
    row("foreign", function("return {row.n}"), "beam-only at pipeline:9:23");
    row("against the annotation", function("return row.n / 2", " -> int"), "wrong-output-type at in.csv:2:1");
    row("against the declaration", function("return row.word") + "\noutput_type: string",
        "wrong-output-type at in.csv:3:1");
    row("past 64 bits", function("return row.n << 62"), "python-result at in.csv:3:1");
    row("would be rounded", function("return 0.5 if row.word else 2**53 + 1"), "python-result at in.csv:3:1");
    row("half a character", function("return chr(0xD800)"), "python-result at in.csv:2:1");
    row("exit", function("import os\nos._exit(3)"), "python-crashed at pipeline:9:23");
    row("signal", function("import os\nos.kill(os.getpid(), 9)", " -> int"),
        "python-crashed at pipeline:9:23");
  }

  void gives() {
    QFETCH(QString, code);
    QFETCH(QString, result);
    QCOMPARE(rows(trusted(mapping(code))), result);
    QCOMPARE(rows(trusted(mapping(function("return row.n")))), R"({"v":1} {"v":2})");
  }

  void passesNestedValuesBetweenSteps() {
    const std::string pipeline =
        mapping(function("return beam.Row(items=[beam.Row(n=row.n)], tags={'a': row.word})")) +
        "    - {type: Filter, config: {keep: " +
        inlineFunction("row.v.items[0].n * (row.v.tags['a'] or '')") + "}}\n" +
        "    - {type: Combine, config: {group_by: [], combine: {c: {fn: sum, value: " +
        inlineFunction("len(row.v._asdict())") + "}}}}\n";
    QCOMPARE(rows(trusted(pipeline)), R"({"c":2})");
  }

  void findsTheTypeOfAllRowsAtAnyThreadCount() {
    workspace_->write("in.csv", numbersUpTo(3000));
    for (const int threads : {1, 3}) {
      const auto written = [&](const char* body) {
        Request request =
            trusted(mapping(function(body)) + "    - {type: WriteToJson, config: {path: out.jsonl}}\n");
        request.threads = threads;
        request.chunkBytes = 1024;
        const auto summary = Engine().run(request, {});
        const QStringList lines = QString::fromStdString(workspace_->read("out.jsonl")).split('\n');
        return summary ? lines[1] + lines[2999] : QString::fromStdString(summary.error().front().code);
      };
      QCOMPARE(written("return row.n if row.n < 2999 else 0.5"), R"({"v":1.0}{"v":0.5})");
      QCOMPARE(written("return None if row.n < 2999 else 'late'"), R"({"v":null}{"v":"late"})");
      QCOMPARE(written("return row.n if row.n < 2999 else 'late'"), "mixed-types");
    }
  }

  void namesTheStepTheLineAndTheRow() {
    const Diagnostic inText = errorOf(trusted(mapping(function("# note\n\nreturn 1 // (row.n - 2)"))));
    QCOMPARE(inText.step, "MapToFields");
    QCOMPARE(inText.message,
             "The Python at line 13 of the pipeline fails for Row(n=2) with ZeroDivisionError: integer "
             "division or modulo by zero.");
    workspace_->write("udfs.py", "def g(n):\n    return [0, 1][n]\n\ndef f(row):\n    return g(row.n)\n");
    QCOMPARE(errorOf(trusted(mapping("path: udfs.py\nname: f"))).message,
             "The Python at line 2 of udfs.py fails for Row(n=2) with IndexError: list index out of range.");
  }

  void previewsPastAnError() {
    const std::string pipeline =
        mapping(function("return len(row.word)")) +
        "    - {type: MapToFields, config: {fields: {w: " + inlineFunction("row.v + 1") + "}}}\n";
    const Preview preview = workspace_->engine.preview(trusted(pipeline), 2, 10).value();
    QCOMPARE(preview.rows.columns[0].display(0).second, "2");
    QCOMPARE(preview.rows.columns[0].display(1).first, CellState::Failed);
    QCOMPARE(preview.diagnostics.size(), 1U);
  }

  void logsWhatIsPrintedOnce() {
    Request request = trusted(mapping(function("print('row', row.n)\nreturn row.n")));
    std::string log;
    request.python.log = [&](std::string_view line) { (log += line) += ';'; };
    QCOMPARE(rows(request), R"({"v":1} {"v":2})");
    QCOMPARE(log, "row 1;row 2;");
  }

  void cancelsAHangAndLeavesNoProcess() {
    Request request =
        trusted(mapping(function("import os\nprint(os.getpid())\nwhile True: pass", " -> int")));
    std::stop_source stop;
    std::string process;
    request.stop = stop.get_token();
    request.python.log = [&](std::string_view line) {
      process = "/proc/" + std::string(line);
      stop.request_stop();
    };
    QCOMPARE(errorOf(request).code, kCancelled);
    QVERIFY(!process.empty() && !std::filesystem::exists(process));
  }

  void runsNothingWithoutTrust() {
    workspace_->write("udfs.py", "open('ran', 'w')\nf = len\n");
    for (const char* code : {"callable: |\n  open('ran', 'w')\n  len", "path: udfs.py\nname: f",
                             "expression: open('ran', 'w').name"}) {
      const Request request = workspace_->request(mapping(code));
      QCOMPARE(workspace_->engine.check(request).value().diagnostics.at(0).code, kUntrusted);
      QCOMPARE(workspace_->engine.preview(request, 1, 10).error().code, kUntrusted);
      QCOMPARE(errorOf(request).code, kUntrusted);
      QVERIFY(workspace_->engine.preview(request, 0, 10).has_value());
      QVERIFY(!std::filesystem::exists(workspace_->path("ran")));
      QVERIFY(workspace_->engine.preview(trusted(mapping(code)), 1, 10).has_value());
      QVERIFY(std::filesystem::remove(workspace_->path("ran")));
    }
    QCOMPARE(rows(workspace_->request(mapping("callable: 'lambda row: row.n * 2'"))), R"({"v":2} {"v":4})");
  }

  void computesWithBeamsTimes_data() {
    QTest::addColumn<QString>("code");
    QTest::addColumn<QString>("result");
    const std::map<QString, QString> results{
        {"window_end - window_start > 59", "true"},
        {"str(timestamp - window_start)", "\"Duration(1.500000)\""},
        {"(timestamp + 60).to_rfc3339()", R"("1970-01-01T00:01:01.500000Z")"},
        {"int(window_object.end)", "60"},
        {"str(unstamped)", "\"Timestamp(-9223372036854.775000)\""},
        {"str(pane_info)[:27]", "\"PaneInfoTuple(is_first=True\""}};
    for (const auto& [code, result] : results) QTest::newRow(qPrintable(code)) << code << result;
  }

  void computesWithBeamsTimes() {
    constexpr const char* kTimedRow = R"(pipeline:
  type: chain
  transforms:
    - {type: Create, config: {elements: [1.5]}}
    - {type: ExtractWindowingInfo, config: {fields: {unstamped: timestamp}}}
    - {type: AssignTimestamps, config: {timestamp: element}}
    - {type: WindowInto, windowing: {type: fixed, size: 1m}}
    - {type: ExtractWindowingInfo, config: {fields: [timestamp, window_start, window_end, window_object, pane_info]}}
)";
    QFETCH(QString, code);
    QFETCH(QString, result);
    const std::string last = "    - {type: MapToFields, config: {language: python, fields: {v: " +
                             yaml::scalar(code.toStdString()) + "}}}\n";
    QCOMPARE(rows(trusted(kTimedRow + last)), "{\"v\":" + result + '}');
  }

  void setsAsideRowsThatNeedAnUnknownName() {
    const Request request = trusted(R"(pipeline:
  transforms:
    - {type: ReadFromCsv, name: In, config: {path: in.csv}}
    - {type: Filter, name: F, input: In, config: {language: python, keep: n == 1 or wird, error_handling: {output: bad}}}
    - {type: MapToFields, input: F.bad, config: {language: python, fields: {n: element.n, msg: msg}}}
)");
    QCOMPARE(rows(request), "{\"n\":2,\"msg\":\"NameError(\\\"name 'wird' is not defined\\\")\"}");
    const Diagnostic warning = workspace_->engine.check(request).value().diagnostics.at(0);
    QVERIFY(warning.severity == Severity::Warning && warning.fix);
  }

  void writesNoNumberInAListAsText() {
    const auto saving = [&](const QString& number) {
      return trusted(mapping(function("return [beam.Row(t='nan', x=float('" + number + "'))]")) +
                     "    - {type: WriteToJson, config: {path: out.json}}\n");
    };
    QCOMPARE(errorOf(saving("-inf")).code, "infinite-number");
    QVERIFY(workspace_->engine.run(saving("nan"), {}).has_value());
    QCOMPARE(sortedLines(workspace_->read("out.json")).value(0), R"({"v":[{"t":"nan","x":null}]})");
  }

  void followsAChangedFile() {
    Request request = trusted(mapping("path: udfs.py\nname: f") +
                              "    - {type: Combine, config: {group_by: [], combine: {v: sum}}}\n");
    const auto total = [&] {
      const auto preview = workspace_->engine.preview(request, 2, 10);
      return preview ? preview->rows.columns[0].display(0).second : preview.error().code;
    };
    workspace_->write("udfs.py", "f = lambda row: row.n");
    const std::vector<CodePiece> shown = documentCode(request);
    QCOMPARE(shown.at(0).text, "f = lambda row: row.n");
    QCOMPARE(total(), "3");
    workspace_->write("udfs.py", "f = lambda row: -row.n");
    QCOMPARE(total(), "-3");
    request.trustedCode = shown;
    QCOMPARE(total(), kUntrusted);
  }

  void refusesToExportAReadOfARenamedField() {
    const auto outcome = [&](const Request& request) {
      const auto exported = BeamAdvisor(workspace_->engine).exportPipeline(request, {});
      return exported ? "exported" : exported.error().front().code;
    };
    QCOMPARE(outcome(trusted(mapping(function("return row.n")))), "exported");
    QCOMPARE(outcome(trusted(mapping(function("return len(row._asdict())")))), "beam-refused");
    QCOMPARE(outcome(workspace_->request(mapping(function("return row.n")))), "beam-refused");
  }

  void givesEveryConsumerTheSameResult_data() {
    QTest::addColumn<QString>("steps");
    const QString random = "\"__import__('random').random()\"";
    const QString flatten = "{type: Flatten, name: All, input: ";
    QTest::newRow("partition") << "{type: Partition, name: P, input: In, config: {outputs: [a, b], by: " +
                                      QString(R"x("__import__('random').choice('ab')"}}, )x") + flatten +
                                      "[P.a, P.b]}";
    QTest::newRow("errors")
        << R"x({type: MapToFields, name: M, input: In, config: {error_handling: {output: bad},
        fields: {n: "n // __import__('random').choice([0, 1])"}}}, {type: StripErrorMetadata, name: S, input: M.bad}, )x" +
               flatten + "[M, S]}";
    QTest::newRow("field") << "{type: MapToFields, name: M, input: In, config: {fields: {n: n, r: " + random +
                                  "}}}, {type: Filter, name: A, input: M, config: {keep: r < 0.5}}, "
                                  "{type: Filter, name: B, input: M, config: {keep: r >= 0.5}}, " +
                                  flatten + "[A, B]}";
  }

  void givesEveryConsumerTheSameResult() {
    QFETCH(QString, steps);
    workspace_->write("in.csv", numbersUpTo(1000));
    Request request =
        trusted("pipeline: {transforms: [{type: ReadFromCsv, name: In, config: {path: in.csv}}, " +
                steps.toStdString() +
                ", {type: MapToFields, name: N, input: All, config: {fields: {n: n}}}, "
                "{type: WriteToCsv, input: N, config: {path: out.csv}}]}");
    request.chunkBytes = 1024;
    for (const std::uint64_t limitBytes : {0, 2000}) {
      request.memory.bytes = limitBytes;
      QVERIFY(workspace_->engine.run(request, {}).has_value());
      QCOMPARE(sortedLines(workspace_->read("out.csv")), sortedLines(numbersUpTo(1000)));
    }
  }

  void callsOnceForTwoWriters() {
    Request request = trusted(R"(pipeline:
  transforms:
    - {type: ReadFromCsv, name: In, config: {path: in.csv}}
    - {type: MapToFields, name: M, input: In, config: {fields: {u: "__import__('uuid').uuid4().hex"}}}
    - {type: WriteToCsv, name: A, input: M, config: {path: a.csv}}
    - {type: WriteToCsv, name: B, input: M, config: {path: b.csv}}
)");
    QVERIFY(workspace_->engine.run(request, {}).has_value());
    QCOMPARE(workspace_->read("a.csv"), workspace_->read("b.csv"));
  }

  void runsCodeOnlyOnCertainTypes() {
    workspace_->write("in.csv", numbersUpTo(400'000) + "late\n");
    Request request =
        trusted(mapping(function("if row.n in (1, '1'): print(repr(row.n))\nreturn 1", " -> int")));
    std::string log;
    request.python.log = [&](std::string_view line) { log += line; };
    QVERIFY(workspace_->engine.run(request, {}).has_value());
    QCOMPARE(log, "'1'");
  }

  void refusesUnreadErrorsAfterAWrongGuess() {
    workspace_->write("in.csv", numbersUpTo(400'000) + "late\n");
    const Request request = workspace_->request(mapping("expression: int(n.strip())") +
                                                "        error_handling: {output: bad}\n");
    const auto summary = workspace_->engine.run(request, {});
    QCOMPARE(summary ? "ran" : summary.error().front().code, "unread-errors");
  }

  void findsTypesAnewForEachRunAndFolder() {
    Request request = trusted(
        "pipeline: {type: chain, transforms: [{type: Create, config: {elements: [1]}}, "
        "{type: MapToFields, config: {fields: {v: \"eval(open('value').read())\"}}}]}");
    const auto shownType = [&] { return workspace_->engine.preview(request, 1, 10).value().schema[0].type; };
    workspace_->write("value", "1");
    QCOMPARE(shownType(), Type::Int);
    workspace_->write("value", "'one'");
    QCOMPARE(rows(request), R"({"v":"one"})");
    workspace_->write("other/value", "True");
    request.base = workspace_->path("other");
    QCOMPARE(shownType(), Type::Bool);
  }

  void setsAsideRowsWithInfinityAndNaN() {
    const Request request = workspace_->request(R"x(pipeline:
  transforms:
    - {type: Create, name: In, config: {elements: [{x: .nan}, {x: .inf}, {x: -.inf}, {x: 1.5}, {x: null}]}}
    - {type: MapToFields, name: M, input: In, config: {fields: {y: x / 0}, error_handling: {output: bad}}}
    - {type: StripErrorMetadata, name: S, input: M.bad}
    - {type: MapToFields, input: S, config: {fields: {x: str(x)}}}
)x");
    QCOMPARE(rows(request), R"({"x":"nan"} {"x":"inf"} {"x":"-inf"} {"x":"1.5"} {"x":"None"})");
  }

  void holdsATestToTheThreshold() {
    const auto outcome = [&](const std::string& threshold) {
      const Request request = workspace_->request(
          R"(pipeline:
  transforms:
    - {type: Create, name: In, config: {elements: [{a: 0}, {a: 1}]}}
    - {type: MapToFields, name: M, input: In, config: {fields: {b: 1 // a}, error_handling: {output: bad, threshold: )" +
          threshold + "}}}\ntests: [{expected_outputs: [{name: M, elements: [{b: 1}]}]}]\n");
      const TestResult result = runTest(workspace_->engine, request, listTests(*request.document).value()[0]);
      return result.error ? result.error->code : result.passed() ? "passed" : "other rows";
    };
    QCOMPARE(outcome("0.1"), "too-many-errors");
    QCOMPARE(outcome("0.6"), "passed");
  }

  void asksOnceBeforeInstalling() {
    const QByteArray cache = qgetenv("TENON_CACHE");
    qputenv("TENON_CACHE", workspace_->path("cache").c_str());
    Request request = trusted(mapping("callable: len") + "          w: {callable: str}\n");
    int questions = 0;
    request.python.agreesToInstall = [&](const Component&) { return ++questions < 0; };
    const std::string code = errorOf(request).code;
    qputenv("TENON_CACHE", cache);
    QCOMPARE(code, kPythonMissing);
    QCOMPARE(questions, 1);
    QVERIFY(!std::filesystem::exists(workspace_->path("cache")));
  }
};

QTEST_APPLESS_MAIN(FunctionsTest)
#include "functions_test.moc"
