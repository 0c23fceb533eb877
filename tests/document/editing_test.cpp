// What each gesture writes, spelled out.
#include <QTemporaryDir>
#include <QTest>
#include <algorithm>
#include <array>

#include "core/base/files.hpp"
#include "core/pipeline/composites.hpp"
#include "core/pipeline/edits.hpp"
#include "core/pipeline/layout.hpp"
#include "core/pipeline/sql_aliases.hpp"
#include "tests/document/graph_text.hpp"

using namespace tenon;
using yaml::Node;

namespace {

SharedDocument awkward(const std::string& name) {
  return readDocument(readFile(TENON_SOURCE_DIR "/tests/document/awkward/" + name + ".yaml").value());
}

StepId idOf(const Document& document, std::string_view name) { return document.find(name).value(); }

SharedDocument after(const Document& document, const Edits& edits) {
  if (!edits) qWarning("refused: %s", edits.error().message.c_str());
  return readDocument(applyEdits(document.text, edits.value()));
}

std::string refusal(const Edits& edits) { return edits ? "none" : edits.error().code; }

// The lines that go and those that come, without their indents: `-old|+new`.
std::string changedLines(const Document& document, const Edits& edits) {
  QStringList gone = QString::fromStdString(document.text).split('\n');
  QStringList changes;
  for (const QString& line : QString::fromStdString(after(document, edits)->text).split('\n'))
    if (!gone.removeOne(line)) changes << '+' + line.trimmed();
  for (qsizetype i = gone.size(); i-- > 0;) changes.prepend('-' + gone[i].trimmed());
  return changes.join('|').toStdString();
}

Node parsed(std::string_view text) { return yaml::parse(text).value(); }

}  // namespace

class EditingTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void buildsAReadablePipelineFromNothing() {
    EditSequence sequence(readDocument(""));
    const auto read = [&](const std::string& name) {
      sequence.apply(addStep(sequence.document(),
                             {"ReadFromCsv", name, Node::ofMap({{"path", Node::ofText(name + ".csv")}})}));
    };
    read("Order");
    read("OrderLines");
    sequence.apply(addStep(sequence.document(), {"Join", "Join", {}, {0, 1}, Position{280, 58}}));
    sequence.apply(setJoinConfig(sequence.document(), 2,
                                 {.kind = JoinKind::Left,
                                  .equalities = {{{0, "id"}, {1, "no"}}},
                                  .fields = {{0, true}, {1, false, {{"amount", "qty"}}}}}));
    sequence.apply(addStep(sequence.document(), {"MapToFields", "Totals", {}, {2}}));
    sequence.apply(
        setConfig(sequence.document(), 3, {"fields", "big"}, Node::ofText("amount > 10 and kind == \"a\"")));
    sequence.apply(setConfig(sequence.document(), 3, {"fields", "f", "callable"},
                             Node::ofText("def f(row):\n  return 1\n")));
    QCOMPARE(applyEdits("", sequence.edits().value()),
             "pipeline:\n"
             "  transforms:\n"
             "    - type: ReadFromCsv\n"
             "      name: Order\n"
             "      config:\n"
             "        path: Order.csv\n"
             "    - type: ReadFromCsv\n"
             "      name: OrderLines\n"
             "      config:\n"
             "        path: OrderLines.csv\n"
             "    - type: Join\n"
             "      name: Join 1\n"
             "      input: {order_rows: Order, order_lines: OrderLines}\n"
             "      config:\n"
             "        type: left\n"
             "        equalities:\n"
             "          - {order_rows: id, order_lines: 'no'}\n"
             "        fields:\n"
             "          order_rows: '*'\n"
             "          order_lines: {amount: qty}\n"
             "    - type: MapToFields\n"
             "      name: Totals\n"
             "      input: Join 1\n"
             "      config:\n"
             "        fields:\n"
             "          big: amount > 10 and kind == \"a\"\n"
             "          f:\n"
             "            callable: |\n"
             "              def f(row):\n"
             "                return 1\n"
             "x-tenon:\n"
             "  version: 1\n"
             "  layout:\n"
             "    Order: [0, 0]\n"
             "    OrderLines: [0, 116]\n"
             "    Join 1: [280, 58]\n");
    QVERIFY(!sequence.apply(renameStep(sequence.document(), 0, "Totals")));
    QCOMPARE(refusal(sequence.edits()), "bad-name");
  }

  void oneValueChangesOneLine() {
    const SharedDocument document = awkward("comments");
    QCOMPARE(changedLines(*document, setConfig(*document, 0, {"path"}, Node::ofText("b.csv"))),
             "-path: '数据/orders.csv'  # note 5|+path: 'b.csv'  # note 5");
    QCOMPARE(changedLines(*document, setConfig(*document, 1, {"path"}, Node::ofText("{# a #}"))),
             "-config: {path: customers.csv}|+config: {path: \"\\x7b# a #}\"}");
    Diagnostics ignored;
    JoinConfig config = readJoinConfig(document->steps[3], ignored);
    config.equalities[0][0].field = "customer";
    QCOMPARE(changedLines(*document, setJoinConfig(*document, 3, config)),
             "-- o: cust  # note 14|+- o: customer  # note 14");
  }

  void sharedValuesChangeForOneUserOnly() {
    const SharedDocument document = awkward("anchors");
    QCOMPARE(
        changedLines(*document, setConfig(*document, idOf(*document, "C"), {"delimiter"}, Node::ofText("x"))),
        "+delimiter: x");
    QCOMPARE(
        changedLines(*document, setConfig(*document, idOf(*document, "B"), {"path"}, Node::ofText("b.csv"))),
        "+config: {delimiter: \";\", path: b.csv}");
    const SharedDocument next =
        after(*document, setConfig(*document, idOf(*document, "J"), {"type"}, Node::ofText("outer")));
    QCOMPARE(next->steps[idOf(*next, "J")].config->textOf("type"), "outer");
    for (const char* user : {"K", "L"})
      QCOMPARE(next->steps[idOf(*next, user)].config->textOf("type"), "left");
  }

  void referencesFollowARename() {
    const SharedDocument anchors = awkward("anchors");
    QCOMPARE(changedLines(*anchors, renameStep(*anchors, 0, "Z")), "-name: &first A|+name: &first Z");
    QVERIFY(
        after(*anchors, renameStep(*anchors, idOf(*anchors, "J"), "Z"))->text.contains("{name: Z, elements"));
    const SharedDocument document = awkward("comments");
    QCOMPARE(changedLines(*document, renameStep(*document, 1, "People")),
             "-- name: Customers|-c: Customers|-Customers: [0, 200]  # note 17|+- name: People|+c: "
             "People|+People: [0, 200]  # note 17");
    for (const char* name : {"", "a.b", "Sql", "Big"})
      QCOMPARE(refusal(renameStep(*document, 1, name)), "bad-name");
  }

  void aJoinOutlivesChangesUpstream() {
    EditSequence sequence(awkward("comments"));
    const Node config = *sequence.document().steps[3].config;
    const auto joinAfter = [&](const Edits& edits) {
      sequence.apply(edits);
      const Document& document = sequence.document();
      const std::string graph = graphText(document);
      const std::size_t begin = graph.find("Enriched(");
      return yaml::sameValue(*document.steps[idOf(document, "Enriched")].config, config)
                 ? graph.substr(begin, graph.find(')', begin) + 1 - begin)
                 : "";
    };
    QCOMPARE(joinAfter(renameStep(sequence.document(), 2, "Large")), "Enriched(o=Large,c=Customers)");
    QCOMPARE(joinAfter(insertStep(sequence.document(), NewStep{"Filter", "Known"}, 3, 1)),
             "Enriched(o=Large,c=Known)");
    QCOMPARE(joinAfter(removeSteps(sequence.document(), std::array<StepId, 2>{2, 3})),
             "Enriched(o=订单 😀,c=Customers)");
    QCOMPARE(joinAfter(removeSteps(sequence.document(), std::array<StepId, 1>{0})),
             "Enriched(o=?,c=Customers)");
    QCOMPARE(sequence.document().diagnostics.at(0).code, "unknown-input");
    QCOMPARE(joinAfter(tenon::connect(sequence.document(), 0, 1, 0)), "Enriched(o=Customers,c=Customers)");
  }

  void aJoinsConfigFollowsItsAliases() {
    const SharedDocument document = readDocument(
        "pipeline: {transforms: [{type: R}, {type: Join, name: J, input: {a: R, b: R, c: R}, config: {type: "
        "{outer: [b]},"
        " equalities: [{a: x, b: x}, {a: y, b: y, c: y}], fields: {b: [x], c: []}}}]}\n"
        "x-tenon: {expect: {J: [{each: a, has: exactly_one, in: b}]}}");
    const SharedDocument renamed = after(*document, renameJoinAlias(*document, 1, 1, "bee"));
    QCOMPARE(QString::fromStdString(renamed->text),
             QString::fromStdString(document->text).replace("b", "bee"));
    for (const char* alias : {"Order", "2nd", "a b", "a", "", "😀"})
      QCOMPARE(refusal(renameJoinAlias(*document, 1, 1, alias)), "bad-alias");
    const SharedDocument fewer = after(*document, tenon::disconnect(*document, 1, 1));
    QCOMPARE(yaml::write(*fewer->steps[1].config),
             "{type: inner, equalities: [{a: y, c: y}], fields: {c: []}}");
    QVERIFY(fewer->text.ends_with("{J: []}}"));
    QCOMPARE(freeAlias("2024 订单!", std::vector<std::string>{"input_2024_订单"}), "input_2024_订单_2");
  }

  void aChainStaysOneUntilItBranches() {
    const SharedDocument chain =
        readDocument("pipeline:\n  type: chain\n  transforms:\n  - type: R\n  - type: F\n  - type: W\n");
    QCOMPARE(changedLines(*chain, insertStep(*chain, NewStep{"G", "Mid"}, 2, 0)), "+- type: G|+name: Mid");
    QCOMPARE(changedLines(*chain, addStep(*chain, {"G", "End", {}, {2}})), "+- type: G|+name: End");
    QCOMPARE(changedLines(*chain, removeSteps(*chain, std::array<StepId, 1>{1})), "-- type: F");
    QCOMPARE(changedLines(*chain, addStep(*chain, {"W", "Side", {}, {0}})),
             "-type: chain|+type: composite|+input: R|+input: F|+- type: W|+name: Side|+input: R");
    QCOMPARE(refusal(tenon::connect(*chain, 2, 1)), "cycle");
  }

  void aSecondStepOfATypeLeavesInputsUnambiguous() {
    const SharedDocument document = readDocument("pipeline: {transforms: [{type: R}, {type: W, input: R}]}");
    QCOMPARE(graphText(*after(*document, addStep(*document, {"R", "Other"}))), "R 1 W(R 1) Other");
  }

  void wiresPassThroughAComposite() {
    const SharedDocument document = awkward("composites");
    QCOMPARE(changedLines(*document, addStep(*document, {"W", "Out", {}, {idOf(*document, "Second")}})),
             "+- type: W|+name: Out|+input: Clean");
    QCOMPARE(refusal(tenon::connect(*document, idOf(*document, "First"), idOf(*document, "J"))),
             "composite-border");
    QCOMPARE(graphText(*after(*document, removeSteps(*document, std::array<StepId, 2>{2, 3}))),
             "A B J(a=A,b=B) WriteToCsv(J)");
    const std::vector<Composite> composites = listComposites(*document);
    QCOMPARE(composites.size(), 1U);
    QCOMPARE(composites[0].name, "Clean");
    QCOMPARE(composites[0].steps, (std::vector<StepId>{2, 3}));
  }

  void anExistingStepDropsOnAWire() {
    const SharedDocument document =
        readDocument("pipeline: {transforms: [{type: R}, {type: W, input: R.bad}, {type: F}]}");
    QCOMPARE(graphText(*after(*document, insertStep(*document, 2, 1, 0))), "R W(F) F(R.bad)");
    QCOMPARE(refusal(insertStep(*document, 0, 1, 0)), "cycle");
  }

  void copiesKeepTheirWiresAndComments() {
    const SharedDocument document = awkward("comments");
    const std::string copied = copySteps(*document, std::array<StepId, 2>{3, 1}).value();
    QCOMPARE(graphText(*readDocument(copied)), "Customers Enriched(o=?,c=Customers)");
    const SharedDocument pasted = after(*document, pasteSteps(*document, copied));
    QCOMPARE(graphText(*pasted), graphText(*document) + " Customers 2 Enriched 2(o=?,c=Customers 2)");
    QCOMPARE(QString::fromStdString(pasted->text).count("# note 13"), 2);
    QCOMPARE(graphText(*after(*document, duplicateSteps(*document, std::array<StepId, 2>{2, 3}))),
             graphText(*document) + " Big 2(订单 😀) Enriched 2(o=Big 2,c=Customers)");
  }

  void pastesYamlFromAnywhere() {
    const SharedDocument document = readDocument("pipeline:\n  transforms:\n    - {type: R, name: A}\n");
    const auto pasted = [&](const std::string& text) {
      return graphText(*after(*document, pasteSteps(*document, text)));
    };
    QCOMPARE(pasted("type: W\ninput: A"), "A W(A)");
    QCOMPARE(pasted("      - {type: S, name: A}\n      - {type: W, input: A}\n"), "A A 2 W(A 2)");
    QCOMPARE(pasted("type: chain\ntransforms: [{type: S}, {type: W}]"), "A S W(S)");
    QCOMPARE(pasted(awkward("composites")->text),
             "A A 2 B First(A 2) Second(First) J(a=Second,b=B) WriteToCsv(J)");
    for (const char* text : {"", "hello", "a: [", "- 1"})
      QCOMPARE(refusal(pasteSteps(*document, text)), "bad-paste");
  }

  void jinjaStatementsKeepWhatTheyEnclose() {
    const SharedDocument document = awkward("jinja");
    QVERIFY(after(*document, addStep(*document, {"W", "Out"}))
                ->text.ends_with("{% endif %}\n    - type: W\n      name: Out\n"));
    QVERIFY(after(*document, setConfig(*document, 1, {"x"}, parsed("1")))
                ->text.ends_with(document->text.substr(document->text.find("    - type: Join"))));
    const SharedDocument inner = readDocument(
        "pipeline:\n  transforms:\n  - type: R\n{% if a %}\n    name: A\n  - type: W\n{% endif %}\n");
    QCOMPARE(refusal(removeSteps(*inner, std::array<StepId, 1>{0})), "unsafe-edit");
  }

  void refusesWhatItCannotRead() {
    QCOMPARE(refusal(addStep(*readDocument("a: ["), {"R", "A"})), "yaml-syntax");
    QCOMPARE(refusal(addStep(*readDocument("- a list"), {"R", "A"})), "bad-structure");
    QCOMPARE(refusal(addStep(*readDocument("pipeline: {transforms: text}"), {"R", "A"})), "bad-structure");
    QCOMPARE(refusal(addStep(*readDocument("x-tenon: {version: 2}"), {"R", "A"})), "newer-version");
    QCOMPARE(after(*readDocument("# mine"), addStep(*readDocument("# mine"), {"R", "A"}))->text,
             "# mine\npipeline:\n  transforms:\n    - type: R\n      name: A\n");
  }

  void laysOutLeftToRightWithoutOverlap() {
    for (const char* name : {"anchors", "chain", "comments", "composites", "flow"}) {
      const SharedDocument document = awkward(name);
      const SharedDocument laidOut = after(*document, layOutSteps(*document));
      QCOMPARE(stepPositions(*laidOut), automaticPositions(*document));
      for (const std::vector<Position>& positions : {stepPositions(*document), stepPositions(*laidOut)})
        for (StepId a = 0; a < positions.size(); ++a)
          for (StepId b = 0; b < positions.size(); ++b)
            QVERIFY2(a == b || std::abs(positions[a].x - positions[b].x) >= kNodeWidth ||
                         positions[a].y > positions[b].y ||
                         positions[a].y + nodeHeight(document->steps[a]) < positions[b].y,
                     name);
    }
    const SharedDocument diamond = readDocument(
        "pipeline: {transforms: [{type: A}, {type: B, input: A}, {type: C, input: [A, B]}, {type: D}]}");
    QCOMPARE(automaticPositions(*diamond), (std::vector<Position>{{0, 0}, {280, 116}, {560, 58}, {0, 232}}));
  }

  void leavesRoomForTaggedOutputs() {
    const SharedDocument document =
        readDocument("pipeline: {transforms: [{type: Partition, config: {outputs: [a, b, c]}}, {type: D}]}");
    QCOMPARE(automaticPositions(*document), (std::vector<Position>{{0, 0}, {0, 176}}));
  }

  void placesBranchesInTheOrderOfTheirOutputs() {
    const std::vector<Position> at = automaticPositions(*readDocument(R"(pipeline:
  transforms:
    - {type: Filter, config: {error_handling: {output: bad}}}
    - {type: Rejects, input: Filter.bad}
    - {type: Partition, input: Filter, config: {outputs: [a, b]}}
    - {type: B, input: Partition.b}
    - {type: A, input: Partition.a}
)"));
    QCOMPARE_LT(at[2].y, at[1].y);
    QCOMPARE_LT(at[4].y, at[3].y);
  }

  void rebasesRelativePaths() {
    const QTemporaryDir folder;
    const std::string from = folder.path().toStdString();
    const auto rebased = [&](const std::string& text) {
      const SharedDocument document = readDocument(text);
      return after(*document, rebasePaths(*document, from, from + "/sub"))->text;
    };
    const auto reading = [](const std::string& path) {
      return "pipeline: {source: {type: ReadFromCsv, config: {path: '" + path + "'}}}";
    };
    QCOMPARE(rebased(reading("data/*.csv")), reading("../data/*.csv"));
    QCOMPARE(rebased(reading("sub/a.csv")), reading("a.csv"));
    for (const char* fixed : {"/a.csv", "gs://bucket/a.csv", "{{ dir }}/a.csv"})
      QCOMPARE(rebased(reading(fixed)), reading(fixed));
    QCOMPARE(rebased(reading("a.csv") + "\nx-tenon: {base: data}"),
             reading("a.csv") + "\nx-tenon: {base: ../data}");
  }
};

QTEST_APPLESS_MAIN(EditingTest)
#include "editing_test.moc"
