#include <QTest>
#include <random>
#include <string>

#include "core/pipeline/document.hpp"
#include "core/pipeline/join_config.hpp"
#include "tests/document/graph_text.hpp"

using namespace tenon;
using yaml::Kind;
using yaml::Node;

namespace {

std::string bytesAt(const std::string& text, SourceRange range) {
  return text.substr(range.begin, range.end - range.begin);
}

// Each as `code@text`, with the step at fault if there is one.
std::string summarize(const std::string& text, const Diagnostics& problems) {
  std::string summary;
  for (const Diagnostic& problem : problems) {
    summary += (summary.empty() ? "" : "; ") + problem.code + '@' + bytesAt(text, problem.range);
    if (!problem.step.empty()) summary += " in " + problem.step;
    if (problem.message.empty() || problem.remedy.empty()) summary += " (unexplained)";
  }
  return summary;
}

std::string pipelineOf(const std::string& steps) { return "pipeline: {transforms: [" + steps + "]}"; }

std::string joinWith(const std::string& config) {
  return pipelineOf(
      "{type: R, name: A}, {type: Join, name: J, input: {left: A, b: A, c: A}, config: " + config + "}");
}

}  // namespace

class ReadingTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void typesScalarsAsYaml11() {
    const std::vector<std::pair<std::string, Node>> cases = {
        {"NO", Node::ofBool(false)},
        {"On", Node::ofBool(true)},
        {"y", Node::ofText("y")},
        {"~", Node{}},
        {"010", Node::ofInt(8)},
        {"09", Node::ofText("09")},
        {"0x1F", Node::ofInt(31)},
        {"-0b11", Node::ofInt(-3)},
        {"1_000", Node::ofInt(1000)},
        {"1:30", Node::ofInt(90)},
        {"1:60", Node::ofText("1:60")},
        {"1e3", Node::ofText("1e3")},
        {"1.0e3", Node::ofText("1.0e3")},
        {"1.0e+3", Node::ofDouble(1000)},
        {".5", Node::ofDouble(0.5)},
        {"-.5", Node::ofText("-.5")},
        {"1:30.5", Node::ofDouble(90.5)},
        {"'12'", Node::ofText("12")},
        {"!!str 12", Node::ofText("12")},
        {"2024-01-02", Node::ofText("2024-01-02")},
        {"-9223372036854775808", Node::ofInt(INT64_MIN)},
        {"9223372036854775808", Node::ofText("9223372036854775808")}};
    for (const auto& [text, expected] : cases)
      QVERIFY2(yaml::sameValue(yaml::parse(text).value(), expected), text.c_str());
  }

  void givesRangesInBytes() {
    const std::string text =
        "\xEF\xBB\xBF# 注释\r\n名: 😀\r\nlist:\r\n  - é # one\r\n  # two\r\ncode: |\r\n  x\r\n\r\nlast: [值]";
    const Node root = yaml::parse(text).value();
    QCOMPARE(bytesAt(text, root.find("名")->range), "😀");
    QCOMPARE(bytesAt(text, root.find("list")->range), "- é");
    QCOMPARE(bytesAt(text, root.find("code")->range), "|\r\n  x");
    QCOMPARE(bytesAt(text, root.find("last")->range), "[值]");
  }

  void mergesAsPyYamlDoes() {
    const Node root =
        yaml::parse("a: &a {x: 1, y: 1}\nb: &b {z: 2, x: 2}\nc: {w: 3, <<: [*a, *b], y: 3}").value();
    QCOMPARE(yaml::write(*root.find("c")), "{z: 2, x: 1, y: 3, w: 3}");
  }

  void pointsAtSyntaxErrors() {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"a: 1\na: 2", "a"},         {"名: 'open\nb: 1", "'open"}, {"a: [1, 2\nb: 1", "[1, 2"},
        {"a:\n\tb: 1", "\tb: 1"},    {"a: b: c", ": c"},           {"a: *none", "*none"},
        {"a: &x [*x]", "*x"},        {"a: \xFF", "\xFF"},          {"a: 1\n---\nb: 1", "---"},
        {"a: {<<: 1}", "1"},         {"a: !mine 1", "!mine 1"},    {"[a]: 1", "[a]"},
        {"a: &x 1\nb: &x 2", "&x 2"}};
    for (const auto& [text, place] : cases) {
      const SharedDocument document = readDocument(text);
      QVERIFY(!document->parsed);
      QCOMPARE(summarize(text, document->diagnostics), "yaml-syntax@" + place);
    }
  }

  void refusesTextPastItsLimits() {
    QCOMPARE(yaml::parse(std::string(100'000, '[')).error().code, "yaml-limit");
    std::string doubling = "a0: &a0 [x, x]\n";
    for (int i = 1; i < 40; ++i)
      doubling += QStringLiteral("a%1: &a%1 [*a%2, *a%2]\n").arg(i).arg(i - 1).toStdString();
    QCOMPARE(yaml::parse(doubling).error().code, "yaml-limit");
  }

  void writesAnyTextSoThatItReadsBack() {
    const std::vector<std::string> parts = {
        "a", "no", "1", " ", ":", "#", "'", "\"", "\\", "\n", "\r",     "\t",     "{",    "}",
        "%", ",",  "[", "-", ".", "*", "&", "<<", "名", "😀", "\u2028", "\u0085", "\x7F", "?"};
    std::mt19937 random(1);
    for (int round = 0; round < 3000; ++round) {
      std::string text;
      for (auto count = random() % 6; count > 0; --count) text += parts[random() % parts.size()];
      Node map = Node::ofMap({{text, Node::ofText(text)}});
      map.style = round % 2 == 0 ? yaml::Style::Block : yaml::Style::Flow;
      const auto reread = yaml::parse(yaml::write(map));
      QVERIFY2(reread && yaml::sameValue(*reread, map), yaml::write(map).c_str());
      QCOMPARE(yaml::parse(yaml::scalar(text)).value().text, text);
    }
    QCOMPARE(yaml::scalar("{{ x }}"), "\"\\x7b{ x }}\"");
    QCOMPARE(yaml::scalar("2024-01-02"), "'2024-01-02'");
    QCOMPARE(yaml::write(Node::ofDouble(1e20)), "1.0e+20");
  }

  void keepsTemplateTagsAsWritten() {
    const std::string text =
        "# {{ unrendered }}\npipeline:\n  type: chain\n  transforms:\n    - type: R\n      config:\n"
        "        path: {{ dir }}/{{ \"a: b\" }}.csv\n{% if log %}\n    - type: Log\n{% endif %}\n";
    const SharedDocument document = readDocument(text);
    QCOMPARE(graphText(*document), "R Log(R)");
    QCOMPARE(summarize(text, document->diagnostics), "template@{{ dir }} in R");
    const Node& path = *document->steps[0].config->find("path");
    QVERIFY(path.templated);
    QCOMPARE(path.text, "{{ dir }}/{{ \"a: b\" }}.csv");
  }

  void wiresStepsAsBeamDoes() {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", ""},
        {pipelineOf("{type: W, input: [A, R.bad]}, {type: R, name: A}"), "W(A,A.bad) A"},
        {"pipeline: {type: chain, sink: {type: W}, source: {type: R}, transforms: [{type: F}, {type: F}],"
         " extra_transforms: [{type: E, input: R.bad}]}",
         "R F(R) F 2(F) W(F 2) E(R.bad)"},
        {"pipeline: {source: {type: R}, sink: {type: W}}", "R W"},
        {pipelineOf("{type: R}, {type: chain, name: C, input: R, transforms: [{type: F}, {type: R}]}, {type: "
                    "W, input: C}"),
         "R F(R) C/R(F) W(C/R)"},
        {pipelineOf(
             "{type: A}, {type: B}, {type: composite, input: [A, B], transforms: [{type: F}, {type: G}]}"),
         "A B F(A,B) G(F)"},
        {pipelineOf(
             "{type: A}, {type: B}, {type: composite, name: C, input: {x: A, y: B}, output: {all: J, raw: x},"
             " transforms: [{type: J, input: {l: x, r: y}}]}, {type: W, input: [C.all, C.raw]}"),
         "A B J(l=A,r=B) W(J,A)"},
        {pipelineOf("{type: Filter}, {type: Filter, name: F, input: Filter}"), "Filter F(Filter)"}};
    for (const auto& [text, graph] : cases) {
      const SharedDocument document = readDocument(text);
      QCOMPARE(summarize(text, document->diagnostics), "");
      QCOMPARE(graphText(*document), graph);
    }
    QCOMPARE(readDocument(cases[1].first)->order, (std::vector<StepId>{1, 0}));
  }

  void reportsEveryProblemOfWiring() {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {pipelineOf("{type: A, input: B}, {type: B, input: A}, {type: C, input: Z, path: x}"),
         "cycle@A in B; unknown-input@Z in C; unknown-key@path in C"},
        {pipelineOf("{type: R}, {type: R}, {type: W, input: R}"), "ambiguous-input@R in W"},
        {pipelineOf("{type: R}, {type: composite, transforms: [{type: W, input: R}]}"),
         "unknown-input@R in W"},
        {pipelineOf("{type: composite, name: C, transforms: [{type: R}]}, {type: W, input: C}"),
         "unknown-output@C in W"},
        {pipelineOf(
             "{type: composite, name: C, input: C, output: input, transforms: []}, {type: W, input: C}"),
         "cycle@C in W"},
        {pipelineOf("7, {type: R, config: [1]}"), "bad-structure@7; bad-structure@[1] in R"},
        {"pipeline: {type: chain, transforms: [{type: R}, {type: W, input: R}]}", "bad-structure@R in W"},
        {"pipeline: {steps: []}\nx-tenon: {version: 2}\nmine: 1", "unknown-key@steps; newer-version@2"},
        {"pipline: {}", "no-pipeline@pipline"}};
    for (const auto& [text, problems] : cases)
      QCOMPARE(summarize(text, readDocument(text)->diagnostics), problems);
  }

  void offersTheNameThatWasMeant() {
    const std::string text = pipelineOf("{type: R, name: Orders}, {type: W, input: Ordrs.bad}");
    const Fix fix = readDocument(text)->diagnostics.at(0).fix.value();
    QCOMPARE(graphText(*readDocument(applyEdits(text, fix.edits))), "Orders W(Orders.bad)");
  }

  void findsWindowingAndTheStepAtAnOffset() {
    const std::string text = "pipeline: {windowing: {type: fixed}, transforms: [{type: A}, {type: B}]}";
    const SharedDocument document = readDocument(text);
    QCOMPARE(document->steps[1].windowing->textOf("type"), "fixed");
    QCOMPARE(document->stepAt(text.find('B')), std::optional<StepId>(1));
    QVERIFY(!document->stepAt(0));
  }

  void readsEveryFormOfJoinConfig() {
    const SharedDocument document = readDocument(
        joinWith("{type: {outer: [c]}, equalities: id, fields: {c: '*', b: {new: old}, left: []}}"));
    Diagnostics problems;
    const JoinConfig config = readJoinConfig(document->steps[1], problems);
    QVERIFY(problems.empty());
    QCOMPARE(config.outer, std::vector<std::size_t>{2});
    QCOMPARE(config.equalities.at(0).size(), 3U);
    QVERIFY(config.fields.at(0).all && config.fields.at(0).input == 2);
    QCOMPARE(config.fields.at(1).fields.at(0).name, "new");
    QVERIFY(!config.fields.at(2).all && config.fields.at(2).fields.empty());
  }

  void reportsMalformedJoinConfig() {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"{type: LEFT}", "bad-join-type@LEFT"},
        {"{type: {outer: []}}", "bad-join-type@{outer: []}"},
        {"{type: {outer: [lfet]}}", "unknown-alias@lfet"},
        {"{equalities: [{b: id}]}", "bad-equality@{b: id}"},
        {"{equalities: {b: x, c: x}}", "bad-equality@{b: x, c: x}"},
        {"{equalities: [{b: no, c: x}]}", "bad-join-field@no"},
        {"{fields: {b: id}}", "bad-join-fields@id"},
        {"{fields: {b: [id], c: {id: x}}}", "duplicate-field@id"}};
    for (const auto& [config, expected] : cases) {
      const SharedDocument document = readDocument(joinWith(config));
      Diagnostics problems;
      readJoinConfig(document->steps[1], problems);
      QCOMPARE(summarize(document->text, problems), expected + " in J");
    }
  }
};

QTEST_APPLESS_MAIN(ReadingTest)
#include "reading_test.moc"
