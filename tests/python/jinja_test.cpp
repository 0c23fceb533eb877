#include "core/python/jinja.hpp"

#include "core/engine/templates.hpp"
#include "tests/core/workspace.hpp"
#include "tests/python/private_python.hpp"

using namespace tenon;
using namespace tenon::test;

class JinjaTest : public QObject {
  Q_OBJECT

  Workspace workspace_;

  Result<std::string> render(const std::string& text) const {
    return renderJinja(text, yaml::parse("{name: Ann, sizes: [1, 2]}").value(), workspace_.path("own"), {},
                       {});
  }

 private Q_SLOTS:
  void takesJsonTextAsAnObjectToo() {
    const yaml::Node variables = yaml::parse(R"({db: '{"at": {"port": 5}}', name: Ann})").value();
    const auto rendering =
        renderJinja("{{ db.at.port + 1 }} {{ name[:1] }} {{ db }}", variables, workspace_.path(), {}, {});
    QCOMPARE(rendering.value(), R"(6 A {"at": {"port": 5}})");
  }

  void initTestCase() {
    workspace_.write("outside.txt", "private");
    workspace_.write("own/parts/step.yaml", "# Licence\n\nhello {{ name }}");
    workspace_.write("own/broken.yaml", "# Licence\nfine\n{% if %}");
    workspace_.write("own/jinja2.py", "raise SystemExit");
    std::filesystem::create_symlink("../outside.txt", workspace_.path("own/link.txt"));
    installPythonOrSkip();
  }

  void renders_data() {
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("result");
    const auto row = [](const char* text, const char* result) { QTest::newRow(text) << text << result; };
    row("{% for n in sizes %}{{ name | upper }}{{ n + 1 }} {% endfor %}", "ANN2 ANN3 ");
    row("{{ datetime.date(2020, 2, 28) + datetime.timedelta(days=2) }}", "2020-03-01");
    row("{{ datetime.datetime(2020, 2, 28).strftime('%Y/%m') }}", "2020/02");
    row("# {{ cut }}\n\na: 键\n# kept", "a: 键\n# kept");
    row("{% include 'parts/step.yaml' %}", "hello Ann");
    row("# one\na: 1\n  b: {{ nobody }}", "undefined-variable at pipeline:3:3");
    row("# one\na: 1\n{% if %}", "bad-template at pipeline:3:1");
    row("{% include 'broken.yaml' %}", "bad-template at broken.yaml:3");
    row("a\n{% include 'none.yaml' %}", "bad-template at pipeline:2:1");
    row("{% include '../outside.txt' %}", "bad-template at pipeline:1:1");
    row("{% include 'link.txt' %}", "bad-template at pipeline:1:1");
    row("{{ datetime.sys.version }}", "undefined-variable at pipeline:1:1");
    row("{{ name.__class__ }}", "bad-template at pipeline:1:1");
    row("{% for n in range(99999) %}{{ name * 999 }}{% endfor %}", "template-limit at pipeline:1:1");
    row("{{ name * 999999999 }}", "template-limit at pipeline:1:1");
    row("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
        "template-limit at pipeline:1:1");
  }

  void renders() {
    QFETCH(QString, text);
    QFETCH(QString, result);
    const auto rendering = render(text.toStdString());
    QCOMPARE(
        QString::fromStdString(
            rendering ? *rendering : describeError(rendering.error(), *readDocument(text.toStdString()))),
        result);
  }

  void importsNothingBesideThePipeline() {
    workspace_.write("own/json.py", "open('ran', 'w')");
    workspace_.write("own/sitecustomize.py", "open('ran', 'w')");
    const PythonSettings named{.program = privatePython().folder / "bin/python"};
    for (const char* searchPath : {".", ":/nowhere"}) {
      qputenv("PYTHONPATH", searchPath);
      const auto rendering = renderJinja("{{ 1 + 1 }}", {}, workspace_.path("own"), named, {});
      qunsetenv("PYTHONPATH");
      QVERIFY(!std::filesystem::exists(workspace_.path("own/ran")));
      QCOMPARE(rendering.value_or("failed"), "2");
    }
  }

  void keepsAnIncludedProviderToThePipelinesFolder() {
    workspace_.write("own/word.txt", "own");
    workspace_.write("word.txt", "private");
    workspace_.write("provider.yaml", R"(- type: yaml
  transforms:
    Word:
      requires_inputs: false
      body: |
        {type: Create, config: {elements: [{% include 'word.txt' %}]}}
)");
    Request request = workspace_.request(
        "pipeline: {transforms: [{type: Word}]}\nproviders: [{include: ../provider.yaml}]\n");
    request.folder = workspace_.path("own");
    request.document = expandPipeline(request);
    QCOMPARE(workspace_.rows(request), "{\"element\":\"own\"}\n");
  }
};

QTEST_APPLESS_MAIN(JinjaTest)
#include "jinja_test.moc"
