// The documents that are made from a document: variables, YAML providers and tests.
#include <QProcess>
#include <QTest>

#include "core/engine/beam_advisor.hpp"
#include "core/engine/pipeline_tests.hpp"
#include "core/engine/templates.hpp"
#include "core/engine/test_capture.hpp"
#include "tests/core/workspace.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

constexpr const char* kOrders = "id,Shop No,total\n1,7,5\n2,7,20\n3,9,30\n";

constexpr const char* kVariables = R"(# Costs {{ nothing }}.
pipeline:
  type: chain
  transforms:
    - type: ReadFromCsv
      name: Orders
      config: {path: "data/{{ day }}.csv"}
    - type: Filter
      name: Big
      config:
        language: python
        keep: total > {{ least }}  {# in euros #}
    - type: MapToFields
      name: Taxed
      config: {language: python, fields: {id: id, gross: "total * {{factor}}"}}
x-tenon:
  version: 1
  variables: {least: 10, factor: 2}
)";

constexpr const char* kProviders = R"(- type: yaml
  transforms:
    Power:
      config_schema: {properties: {n: {type: integer}}}
      body:
        type: chain
        transforms:
          - {type: Filter, config: {language: python, keep: element > 1}}
          - {type: MapToFields, config: {language: python, fields: {power: "element ** {{n}}"}}}
    Three:
      config_schema: {properties: {last: {type: integer}}}
      requires_inputs: false
      body: |
        type: Create
        config: {elements: [1, 2, {{ last }}]}
    Squares:
      requires_inputs: false
      body: {type: chain, transforms: [{type: Three, config: {last: 4}}, {type: Power, config: {n: 2}}]}
    Again:
      body: {type: Again}
)";

constexpr const char* kShop = R"(pipeline:
  transforms:
    - {type: ReadFromCsv, name: Orders, config: {path: orders.csv}}
    - {type: ReadFromBigQuery, name: Shops, config: {table: a.b.c}}
    - {type: Filter, name: Big, input: Orders, config: {language: python, keep: total > 10}}
    - {type: Join, name: Located, input: {o: Big, s: Shops}, config: {type: left, equalities: shop, fields: {s: [city]}}}
    - {type: WriteToCsv, name: Save, input: Located, config: {path: out.csv}}
)";

Request expanded(const Workspace& workspace, std::string text, const VariableValues& variables = {}) {
  Request request = workspace.request(std::move(text));
  request.document = expandPipeline(request, variables);
  return request;
}

std::string problemsOf(Workspace& workspace, const Request& request) {
  std::string all;
  for (const Diagnostic& problem :
       asWritten(*request.document, workspace.engine.check(request).value().diagnostics))
    all += describeError(problem, *request.document) + (problem.fix ? " with a fix\n" : "\n");
  return all;
}

Exported exportOf(Workspace& workspace, const Request& request, bool keepsVariables = true) {
  auto exported = BeamAdvisor(workspace.engine).exportPipeline(request, {.keepsVariables = keepsVariables});
  return exported ? *exported : Exported{exported.error().front().message};
}

std::string outcomeOf(Workspace& workspace, const Request& request) {
  const TestResult result = runTest(workspace.engine, request, listTests(*request.document).value().back());
  std::string text = result.error ? describeError(*result.error, *request.document) : "";
  for (const RowMismatch& mismatch : result.mismatches) {
    for (const std::string& row : mismatch.missing) text += '-' + row;
    for (const std::string& row : mismatch.extra) text += '+' + row;
  }
  return text;
}

std::pair<int, QByteArray> runTenon(const Workspace& workspace, const QString& arguments) {
  QProcess process;
  process.setProcessChannelMode(QProcess::MergedChannels);
  process.setWorkingDirectory(QString::fromStdString(workspace.path().string()));
  process.start(TENON_BIN_DIR "/tenon", QProcess::splitCommand(arguments));
  process.waitForFinished(-1);
  return {process.exitCode(), process.readAll()};
}

}  // namespace

class ExpansionTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void fillsInVariables() {
    Workspace workspace;
    workspace.write("data/mon.csv", kOrders);
    QCOMPARE(workspace.rows(expanded(workspace, kVariables, {{"day", "mon"}})),
             "{\"id\":2,\"gross\":40}\n{\"id\":3,\"gross\":60}\n");
    const Request given =
        expanded(workspace, kVariables, {{"day", "mon"}, {"least", "20"}, {"factor", "0.5"}});
    QCOMPARE(workspace.rows(given), "{\"id\":3,\"gross\":15.0}\n");
    QVERIFY(!isReadOnly(*given.document));
    QCOMPARE(shownDocument(given.document)->steps[0].config->textOf("path"), "data/{{ day }}.csv");
  }

  void pointsAtTheWrittenText() {
    Workspace workspace;
    workspace.write("data/a long name.csv", kOrders);
    QCOMPARE(problemsOf(workspace, expanded(workspace, kVariables)), "missing-variable at pipeline:7:28\n");
    const auto problems = [&](const std::string& text, const char* least) {
      return problemsOf(workspace, expanded(workspace, text, {{"day", "a long name"}, {"least", least}}));
    };
    QCOMPARE(problems(kVariables, "totl"), "unknown-field at pipeline:12:15\n");
    QCOMPARE(problems(kVariables, "a: b"), "yaml-syntax at pipeline:12:23\n");
    std::string typo = kVariables;
    QCOMPARE(problems(typo.replace(typo.find("id: id"), 6, "id: idd"), "1"),
             "unknown-field at pipeline:15:47 with a fix\n");
  }

  void editsAroundTags() {
    const Workspace workspace;
    const SharedDocument document = expanded(workspace, kVariables, {{"day", "mon"}}).document;
    std::string wanted = kVariables;
    QCOMPARE(applyEdits(kVariables,
                        setConfig(*document, 2, {"fields", "id"}, yaml::Node::ofText("total")).value()),
             wanted.replace(wanted.find("id: id"), 6, "id: total"));
    QCOMPARE(setConfig(*document, 1, {"keep"}, yaml::Node::ofText("id > 1")).error().code, "unsafe-edit");
    QCOMPARE(setConfig(*document, 0, {"path"}, std::nullopt).error().code, "unsafe-edit");
  }

  void savesVariables() {
    for (std::string text : {"pipeline: {transforms: [{type: {{ a }}}]}\n",
                             "{% if a %}\npipeline: 1\n{% else %}\npipeline: 2\n{% endif %}"}) {
      const std::string written = text;
      for (const auto& [name, value] : {std::pair("a", "010"), {"b", "{{ a }}: 'x'\n"}})
        text = applyEdits(text, setVariable(*readDocument(text), name, value).value());
      QVERIFY(text.starts_with(written));
      QCOMPARE(savedVariables(text).value(), (VariableValues{{"a", "010"}, {"b", "{{ a }}: 'x'\n"}}));
      text = applyEdits(text, setVariable(*readDocument(text), "b", std::nullopt).value());
      QCOMPARE(savedVariables(text).value(), (VariableValues{{"a", "010"}}));
    }
  }

  void listsVariables() {
    std::string names;
    for (const Variable& variable : listVariables(*readDocument(
             "{% set n = base|int %}{% for d in days.split(',') if d is not none %}{{ d ~ n ~ loop.index }}"
             "{{ dir | default('x y', boolean=true) }}{% endfor %}{% raw %}{{ no }}{% endraw %}{{ last }}")))
      names += variable.name + ' ';
    QCOMPARE(names, "base days dir last ");
    QVERIFY(listVariables(*readDocument("a: {% ' %}")).empty());
  }

  void exportsVariables() {
    Workspace workspace;
    workspace.write("data/mon.csv", kOrders);
    const Request request = expanded(workspace, kVariables, {{"day", "mon"}});
    const Exported exported = exportOf(workspace, request);
    QCOMPARE(exported.variables, (VariableValues{{"day", "mon"}, {"least", "10"}}));
    QVERIFY(exported.differences.back().diagnostic.message.contains("'factor'"));
    QCOMPARE(workspace.rows(expanded(workspace, exported.text, {{"day", "mon"}, {"least", "20"}})),
             "{\"id\":3,\"gross\":60}\n");
    QCOMPARE(workspace.rows(workspace.request(exportOf(workspace, request, false).text)),
             workspace.rows(request));
  }

  void rendersValuesOnce() {
    Workspace workspace;
    const Request request = expanded(
        workspace, "pipeline:\n  source: {type: Create, config: {elements: [{a: '{{ v }}'}]}} # {{ v }}\n",
        {{"v", "{{ v }}{% if %}"}});
    QCOMPARE(workspace.rows(request), "{\"a\":\"{{ v }}{% if %}\"}\n");
    QCOMPARE(workspace.rows(workspace.request(exportOf(workspace, request).text)), workspace.rows(request));
  }

  void showsRenderedGraphReadOnly() {
    Workspace workspace;
    Request request = workspace.request(
        "pipeline:\n  transforms:\n{% for n in [1, 2] %}\n    - type: Create\n      name: C{{ n }}\n"
        "      config: {elements: [1], nope: 1}\n{% endfor %}\n");
    const auto render = [](auto&&...) {
      const auto step = [](const std::string& name) {
        return "\n    - type: Create\n      name: " + name + "\n      config: {elements: [1], nope: 1}\n";
      };
      return "pipeline:\n  transforms:\n" + step("C1") + step("C2");
    };
    request.document = expandDocument(request.document, {.render = render});
    QVERIFY(isReadOnly(*request.document));
    QCOMPARE(shownDocument(request.document)->steps.at(1).name, "C2");
    QCOMPARE(problemsOf(workspace, request),
             "unknown-option at pipeline:6:31\nunknown-option at pipeline:6:31\n");
    QCOMPARE(renameStep(*request.document, 0, "X").error().code, "read-only");
  }

  void rendersWithJinja() {
    if (!privatePython().isInstalled()) QSKIP("The worker's Python is not installed.");
    Workspace workspace;
    workspace.write("more.j2", "{% macro twice(n) %}{{ n | int * 2 }}{% endmacro %}");
    const std::string text = R"({% import 'more.j2' as more %}
pipeline:
  transforms:
{% for n in all.split(',') %}
    - {type: Create, name: C{{ n }}, config: {elements: [{{ more.twice(n) }}]}}
{% endfor %}
)";
    QCOMPARE(problemsOf(workspace, expanded(workspace, text)), "missing-variable at pipeline:4:1\n");
    const Request request = expanded(workspace, text, {{"all", "1,4"}});
    QCOMPARE(workspace.rows(request, "C4"), "{\"element\":8}\n");
    QCOMPARE(workspace.rows(workspace.request(exportOf(workspace, request).text), "C1"), "{\"element\":2}\n");
  }

  void runsProviders() {
    Workspace workspace;
    workspace.write("lib/all.yaml", "- include: more.yaml\n");
    workspace.write("lib/more.yaml", kProviders);
    const Request request = expanded(workspace, R"(pipeline:
  transforms:
    - {type: Three, name: Few, config: {last: 3}}
    - {type: Power, input: Three, config: {n: 3}}
    - {type: Squares}
    - {type: Create, config: {elements: [{power: 0}]}}
    - {type: Flatten, name: All, input: [Power, Squares, Create]}
providers: [{include: lib/all.yaml}]
)");
    QCOMPARE(problemsOf(workspace, request), "");
    QCOMPARE(request.document->find("All"), 4);
    QCOMPARE(workspace.rows(request, "Power"), "{\"power\":8}\n{\"power\":27}\n");
    const std::string all = workspace.rows(request, "All");
    QCOMPARE(all, "{\"power\":8}\n{\"power\":27}\n{\"power\":4}\n{\"power\":16}\n{\"power\":0}\n");
    const std::string exported = exportOf(workspace, request).text;
    QVERIFY2(!exported.contains("include"), exported.c_str());
    QCOMPARE(workspace.rows(workspace.request(exported), "All"), all);
  }

  void previewNamesTheBadOptionOfAProvider() {
    Workspace workspace;
    workspace.write("p.yaml", kProviders);
    const Request request =
        expanded(workspace,
                 "pipeline:\n  source: {type: Three, config: {last: 2.5}}\nproviders: [{include: p.yaml}]\n");
    QCOMPARE(workspace.rows(request), "wrong-type at pipeline:2:40");
  }

  void providersTakeNumbersAsPythonDoes_data() {
    QTest::addColumn<QString>("written");
    QTest::addColumn<QString>("type");
    QTest::addColumn<QString>("spelled");
    QTest::newRow("large") << "100000.0" << "number" << "100000.0";
    QTest::newRow("small") << "0.00010" << "number" << "0.0001";
    QTest::newRow("huge") << "1.0e+16" << "number" << "1e+16";
    QTest::newRow("whole") << "2.0" << "integer" << "2.0";
  }

  void providersTakeNumbersAsPythonDoes() {
    QFETCH(QString, written);
    QFETCH(QString, type);
    QFETCH(QString, spelled);
    Workspace workspace;
    workspace.write("p.yaml", "- {type: yaml, transforms: {Label: {config_schema: {properties: {n: {type: " +
                                  type.toStdString() +
                                  "}}}, body: {type: Create, config: {elements: ['n={{ n }}']}}}}}");
    const Request request =
        expanded(workspace, "pipeline:\n  source: {type: Label, config: {n: " + written.toStdString() +
                                "}}\nproviders: [{include: p.yaml}]\n");
    QCOMPARE(workspace.rows(request), "{\"element\":\"n=" + spelled.toStdString() + "\"}\n");
  }

  void refusesBadProviders_data() {
    QTest::addColumn<QString>("step");
    QTest::addColumn<QString>("file");
    QTest::addColumn<QString>("problem");
    QTest::newRow("wrong type") << "Three, config: {last: x}" << kProviders << "wrong-type at pipeline:2:40";
    QTest::newRow("no option") << "Three" << kProviders << "missing-option at pipeline:2:18";
    QTest::newRow("other option") << "Three, config: {lst: 1}" << kProviders
                                  << "unknown-option at pipeline:2:34";
    QTest::newRow("uses itself") << "Again" << kProviders << "provider-loop at pipeline:2:18";
    QTest::newRow("includes itself") << "Three" << "- include: ./p.yaml" << "bad-include at pipeline:3:23";
    QTest::newRow("no YAML") << "Three" << "- a\n- [" << "bad-include at p.yaml:";
    QTest::newRow("no step") << "A" << "- {type: yaml, transforms: {A: {body: {type: chain}}}}"
                             << "bad-structure at pipeline:2:18";
    QTest::newRow("built in") << "Create, config: {elements: [1]}"
                              << "- {type: python, transforms: {Create: a.b}}"
                              << "beam-only at pipeline:2:18";
    QTest::newRow("steps on a use") << "Squares, transforms: []" << kProviders << "unknown-key";
    QString doubling = "- type: yaml\n  transforms:\n    T19: {body: {type: Flatten}}\n";
    for (int i = 0; i < 19; ++i)
      doubling += QString("    T%1: {body: {type: chain, transforms: [{type: T%2}, {type: T%2}]}}\n")
                      .arg(i)
                      .arg(i + 1);
    QTest::newRow("doubling") << "T0" << doubling << "yaml-limit at pipeline:2:18";
  }

  void refusesBadProviders() {
    QFETCH(QString, step);
    QFETCH(QString, file);
    QFETCH(QString, problem);
    Workspace workspace;
    workspace.write("p.yaml", file.toStdString());
    const std::string found =
        problemsOf(workspace, expanded(workspace, "pipeline:\n  source: {type: " + step.toStdString() +
                                                      "}\nproviders: [{include: p.yaml}]\n"));
    QVERIFY2(found.contains(problem.toStdString()), found.c_str());
  }

  void runsTests_data() {
    QTest::addColumn<QString>("test");
    QTest::addColumn<QString>("outcome");
    const QString mocks =
        "mock_outputs: [{name: Orders, elements: [{shop: 7, total: 20}, {shop: 9, total: 30}, {shop: 7, "
        "total: 1}]},"
        " {name: ReadFromBigQuery, elements: [{shop: 7, city: Oslo}]}], ";
    QTest::newRow("any order, null and 2.0") << mocks +
                                                    "expected_inputs: [{name: Save, elements: [{total: 30.0, "
                                                    "shop: 9}, {shop: 7, total: 20, city: Oslo, x: null}]}]"
                                             << "";
    QTest::newRow("missing and extra")
        << mocks + "expected_outputs: [{name: Big, elements: [{shop: 7, total: 20}, {shop: 7, total: 20}]}]"
        << "-{shop: 7, total: 20}+{shop: 9, total: 30}";
    QTest::newRow("text is no number") << "mock_inputs: [{name: Big, elements: [{total: 11}]}], "
                                          "expected_outputs: [{name: Big, elements: [{total: '11'}]}]"
                                       << "-{total: '11'}+{total: 11}";
    QTest::newRow("allowed source")
        << "allowed_sources: [ReadFromCsv], expected_outputs: [{name: Big, elements: [{shop: 1, total: 11}]}]"
        << "";
    QTest::newRow("empty mock")
        << "mock_outputs: [{name: Orders, elements: []}, {name: ReadFromBigQuery, elements: []}], "
           "expected_inputs: [{name: Save, elements: [{shop: 1}]}]"
        << "-{shop: 1}";
    QTest::newRow("empty mock of a file") << "mock_outputs: [{name: Orders, elements: []}, {name: "
                                             "ReadFromBigQuery, elements: [{shop: 7, city: Oslo}]}], "
                                             "expected_inputs: [{name: Save, elements: []}]"
                                          << "";
    QTest::newRow("empty mock like another")
        << "mock_outputs: [{name: Orders, elements: [{shop: 7, total: 20}]}, {name: ReadFromBigQuery, "
           "elements: []}], "
           "expected_inputs: [{name: Save, elements: [{shop: 7, total: 20}]}]}, {" +
               mocks +
               "expected_inputs: [{name: Big, elements: [{shop: 7, total: 20}, {shop: 9, total: 30}, {shop: "
               "7, total: 1}]}]"
        << "";
    QTest::newRow("source not mocked")
        << "expected_outputs: [{name: Big, elements: []}]" << "bad-test at pipeline:8:9";
    QTest::newRow("unknown step") << "expected_outputs: [{name: Bog, elements: []}]"
                                  << "bad-test at pipeline:8:36";
    QTest::newRow("no expectation") << "name: A" << "bad-test at pipeline:8:9";
    QTest::newRow("failing row") << "mock_inputs: [{name: Big, elements: [{total: 1}, {}]}], "
                                    "expected_outputs: [{name: Big, elements: []}]"
                                 << "null-operand at pipeline:5:81";
  }

  void runsTests() {
    QFETCH(QString, test);
    QFETCH(QString, outcome);
    Workspace workspace;
    workspace.write("orders.csv", "shop,total\n1,11\n");
    const Request request = expanded(workspace, kShop + ("tests: [{" + test.toStdString() + "}]\n"));
    QCOMPARE(outcomeOf(workspace, request), outcome.toStdString());
    QCOMPARE(workspace.fileNames(), QStringList{"orders.csv"});
  }

  void expectsATimeAsItsSeconds() {
    Workspace workspace;
    QCOMPARE(outcomeOf(workspace, expanded(workspace, R"(pipeline:
  type: chain
  transforms:
    - {type: Create, config: {elements: [{s: 7}]}}
    - {type: AssignTimestamps, config: {timestamp: s}}
    - {type: ExtractWindowingInfo, name: Times, config: {fields: [timestamp]}}
tests: [{expected_outputs: [{name: Times, elements: [{s: 7, timestamp: 7}]}]}]
)")),
             "");
  }

  void savesPreviewAsTest() {
    Workspace workspace;
    std::string orders = "id,Shop No,day\n";
    std::string shops = "no,city\n";
    for (int i = 0; i < 400; ++i) {
      orders += std::to_string(i) + ',' + std::to_string(i) + ",2024-01-02\n";
      shops += std::to_string(700 - i) + ",no\n";
    }
    workspace.write("orders.csv", orders);
    workspace.write("shops.csv", shops);
    std::string text = R"(pipeline:
  transforms:
    - {type: ReadFromCsv, name: Orders, config: {path: "{{ name }}.csv"}}
    - {type: ReadFromCsv, name: Shops, config: {path: shops.csv}}
    - {type: Join, input: {o: Orders, s: Shops}, config: {type: left, equalities: [{o: Shop No, s: 'no'}]}}
    - {type: WriteToCsv, input: Join, config: {path: out.csv}}
)";
    const std::string written = text;
    const VariableValues values{{"name", "orders"}};
    text = applyEdits(text, saveAsTest(workspace.engine, expanded(workspace, text, values), 3).value());
    QVERIFY2(text.starts_with(written) && std::ranges::count(text, '\n') < 30, text.c_str());
    QVERIFY2(text.substr(text.find("expected_inputs")).contains("city: 'no'"), text.c_str());
    const Request request = expanded(workspace, text, values);
    QCOMPARE(outcomeOf(workspace, request), "");

    const Exported exported = exportOf(workspace, request);
    QCOMPARE(outcomeOf(workspace, expanded(workspace, exported.text, values)), "");
    QVERIFY(testsLostInExport(workspace.engine, request, exported, workspace.path()).empty());
    const Request changed =
        expanded(workspace, text.replace(text.find("type: left"), 10, "fields: {s: []}"), values);
    QVERIFY(outcomeOf(workspace, changed).starts_with('-'));
  }

  void listsTestsThatBeamFails() {
    Workspace workspace;
    const Request request =
        expanded(workspace, R"(pipeline: {source: {type: Create, config: {elements: [{a: 1, b: 1}]}}}
tests:
  - mock_outputs: [{name: Create, elements: [{a: 1, b: null}]}]
    expected_outputs: [{name: Create, elements: [{a: 1}]}]
)");
    QCOMPARE(outcomeOf(workspace, request), "");
    QCOMPARE(
        testsLostInExport(workspace.engine, request, exportOf(workspace, request), workspace.path()).size(),
        1);
  }

  void handlesTaggedOutputs() {
    Workspace workspace;
    workspace.write("rows.csv", "a\n1\n2\n3\n4\n0\n");
    std::string text = R"yaml(pipeline:
  transforms:
    - {type: ReadFromCsv, config: {path: rows.csv}}
    - {type: MapToFields, name: M, input: ReadFromCsv, config: {language: python, fields: {b: 12 // a}, error_handling: {output: bad}}}
    - {type: Partition, input: M, config: {language: python, by: "'x' if b > 3 else 'y'", outputs: [x, y]}}
    - {type: StripErrorMetadata, input: M.bad}
)yaml";
    workspace.write("p.yaml", text);
    QCOMPARE(runTenon(workspace, "preview p.yaml --format csv --node Partition.y").second, "b\n3\n");
    QVERIFY(runTenon(workspace, "preview p.yaml --node M.bda").second.contains("'M.bad'"));

    const Request before = workspace.request(text);
    text = applyEdits(text, saveAsTest(workspace.engine, before, 2, "x").value());
    QVERIFY2(text.contains("name: Partition.x") && text.contains("name: M.bad"), text.c_str());
    QCOMPARE(outcomeOf(workspace, workspace.request(text)), "");
    QVERIFY(outcomeOf(workspace, workspace.request(text.replace(text.find("{a: 1}"), 6, "{a: 0}")))
                .contains("msg"));
  }

  void previewsWithWarnings() {
    const Workspace workspace;
    workspace.write("odd.csv", "a\n3.10\n4.00\n(12.50)\n");
    workspace.write("p.yaml", R"(pipeline:
  transforms:
    - {type: Create, config: {elements: [1]}}
    - {type: ReadFromCsv, config: {path: odd.csv}}
    - {type: Flatten, input: ReadFromCsv}
)");
    QVERIFY(runTenon(workspace, "preview p.yaml").second.contains("odd.csv:4:1: warning"));
    QVERIFY(!runTenon(workspace, "preview p.yaml --node Create").second.contains("warning"));
  }

  void worksFromTheCommandLine() {
    const Workspace workspace;
    workspace.write("p.yaml", R"(pipeline: {source: {type: Create, config: {elements: [{a: {{ a }} }]}}}
tests:
  - {name: One, expected_outputs: [{name: Create, elements: [{a: 1}]}]}
  - {name: Two, expected_outputs: [{name: Create, elements: [{a: 2}]}]}
)");
    QCOMPARE(runTenon(workspace, "test p.yaml --var a=1"),
             std::pair(1, QByteArray("ok      One\nFAILED  Two\n"
                                     "  p.yaml:4:61: The output of 'Create' has 1 missing and 1 extra rows.\n"
                                     "    missing: {a: 2}\n    extra: {a: 1}\n1 test passed, 1 failed.\n")));
    QCOMPARE(runTenon(workspace, "test --var a=2 p.yaml --name Two").first, 0);
    QCOMPARE(runTenon(workspace, "test p.yaml --var a=2 --name Too").first, 1);
    QCOMPARE(runTenon(workspace, "preview p.yaml --var a").first, 2);
    QCOMPARE(runTenon(workspace, "preview p.yaml --format csv --var a=x=y").second, "a\nx=y\n");
    const auto [code, output] = runTenon(workspace, "run p.yaml --var aa=1");
    QVERIFY2(code == 1 && output.contains("no variable 'aa'") && output.contains("--var a=VALUE"), output);
  }
};

QTEST_GUILESS_MAIN(ExpansionTest)
#include "expansion_test.moc"
