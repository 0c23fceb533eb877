#include "core/python/jinja.hpp"

#include "tests/core/workspace.hpp"
#include "tests/python/private_python.hpp"

using namespace tenon;
using namespace tenon::test;

class JinjaTest : public QObject {
  Q_OBJECT

  Workspace workspace_;

  Result<JinjaRendering> render(const std::string& text) const {
    return renderJinja(text, yaml::parse("{name: Ann, sizes: [1, 2]}").value(), workspace_.path("own"), {},
                       {});
  }

 private Q_SLOTS:
  void takesJsonTextAsAnObjectToo() {
    const yaml::Node variables = yaml::parse(R"({db: '{"at": {"port": 5}}', name: Ann})").value();
    const auto rendering =
        renderJinja("{{ db.at.port + 1 }} {{ name[:1] }} {{ db }}", variables, workspace_.path(), {}, {});
    QCOMPARE(rendering.value().text, R"(6 A {"at": {"port": 5}})");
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
    QCOMPARE(QString::fromStdString(
                 rendering ? rendering->text
                           : describeError(rendering.error(), *readDocument(text.toStdString()))),
             result);
  }

  void saysWhatWentIntoIt() {
    const JinjaRendering rendering = render("# one\n\n{% include 'parts/step.yaml' %}").value();
    QCOMPARE(rendering.cutLineCount, 2U);
    QCOMPARE(rendering.includes,
             std::vector{std::filesystem::canonical(workspace_.path("own/parts/step.yaml"))});
  }
};

QTEST_APPLESS_MAIN(JinjaTest)
#include "jinja_test.moc"
