// What the engine says of a Join besides its counts: causes of misses, warnings, expectations and rewrites.
#include <QTest>

#include "core/beam/export.hpp"
#include "core/engine/join_advisor.hpp"
#include "core/insight/join_rewrites.hpp"
#include "tests/core/workspace.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

constexpr StepId kJoin = 2;

// Two files joined on `k`, and written out.
class Pair : public Workspace {
 public:
  Pair(const std::string& a, const std::string& b, const std::string& type = "left",
       const std::string& more = {}) {
    write("a.csv", a);
    write("b.csv", b);
    now = request(R"(pipeline:
  transforms:
    - {type: ReadFromCsv, name: A, config: {path: a.csv}}
    - {type: ReadFromCsv, name: B, config: {path: b.csv}}
    - {type: Join, name: J, input: {a: A, b: B}, config: {equalities: k, type: )" +
                  type + R"(}}
    - {type: WriteToCsv, name: Out, input: J, config: {path: out.csv}}
)" + more);
  }

  CheckedJoin checked() {
    analysis_ = engine.check(now).value();
    return {*now.document, analysis_.steps, now.document->find("J").value()};
  }
  void apply(const std::vector<TextEdit>& edits) { now = request(applyEdits(now.document->text, edits)); }
  std::string output() { return engine.run(now, {}) ? read("out.csv") : "failed"; }

  Request now;
  JoinAdvisor advisor{engine};

 private:
  Analysis analysis_;
};

QStringList codesOf(const Diagnostics& diagnostics) {
  QStringList codes;
  for (const Diagnostic& diagnostic : diagnostics) codes << QString::fromStdString(diagnostic.code);
  return codes;
}

}  // namespace

class AdviceTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void namesTheCauseAndKeepsOriginalValues_data() {
    QTest::addColumn<QString>("a");
    QTest::addColumn<QString>("b");
    QTest::addColumn<QString>("causes");
    const auto add = [](const char* a, const char* b, const char* causes) {
      QTest::addRow("%s, %s", a, b) << a << b << causes;
    };
    add("C-17 ", "C-17", "spaces");
    add("c-40", "C-40", "case");
    add("c-40 ", "C-40", "spaces case");
    add("000", "0", "leading_zeros");
    add("004", "4", "leading_zeros");
    add("\"1,200\"", "1200", "number_format");
    add("e\u0301", "\u00e9", "unicode_form");
    add("31/1/2024", "2024-01-31", "date_format");
    add("1/31/2024", "31.01.2024", "date_format");
    add("2024-01-31 00:00:00", "2024-01-31", "date_format");
    add("2024-01-01 10:00:00", "2024-01-01T10:00:00", "date_format");
    add("2024-01-01 10:00", "2024-01-01T10:00:00Z", "date_format");
    add("2024-01-01 10:00:10.000+00:00", "2024-01-01T10:00:10Z", "date_format");
    add("2024-01-01 10:00:00.250000 UTC", "2024-01-01T10:00:00.25Z", "date_format");
    add("2024-01-01 00:00:00+00", "2024-01-01T00:00:00Z", "date_format");
  }

  void namesTheCauseAndKeepsOriginalValues() {
    QFETCH(QString, a);
    QFETCH(QString, b);
    QFETCH(QString, causes);
    Pair pair("k,n\n" + a.toStdString() + ",1\n,2\n", "k,m\n" + b.toStdString() + ",3\n");
    const std::vector<Miss> misses = pair.advisor.findMisses(pair.now, kJoin).value();
    QCOMPARE(misses.size(), 1U);
    QStringList found;
    for (const std::string& cause : misses[0].causes) found << QString::fromStdString(cause);
    QCOMPARE(found.join(' '), causes);
    QCOMPARE(misses[0].gain, 1U);
    pair.apply(repairKeys(pair.checked(), misses[0].repair).value());
    QCOMPARE(pair.output(), "k,n,k0,m\n" + a.toStdString() + ",1," + b.toStdString() + ",3\n,2,,\n");
  }

  void secondRepairExtendsTheFirst() {
    Pair pair("k\nA \nB\nb\n", "k\nA\nB\n");
    for (int round = 0; round < 2; ++round)
      pair.apply(repairKeys(pair.checked(),
                            pair.advisor.findMisses(pair.now, pair.checked().join).value().at(0).repair)
                     .value());
    QVERIFY(pair.now.document->text.contains("None if k is None else k.strip().lower()"));
    QCOMPARE(pair.output(), "k,k0\nA ,A\nB,B\nb,B\n");
  }

  void offersNoRepairForKeysThatReallyDiffer() {
    Pair pair("k,n\n\"1,5\",1\nv1.10,2\n10,3\n2024-01-01 10:00:00+01:00,4\n",
              "k,m\n15,1\nv1.1,2\n1,3\n2024-01-01T10:00:00Z,4\n");
    QVERIFY(pair.advisor.findMisses(pair.now, kJoin).value().empty());
  }

  void findsMissesOnTheAddedSide() {
    Pair pair("k\nC1\nC2\n", "k\nC1\nC1 \nC1 \nC2\nC2\n");
    const Miss miss = pair.advisor.findMisses(pair.now, kJoin).value().at(0);
    QVERIFY(miss.isOfAdded);
    QCOMPARE(miss.gain, 2U);
    QCOMPARE(miss.duplicates, 0U);
    QCOMPARE(miss.examples.at(0).added, "C1 ");
    QCOMPARE(codesOf(pair.engine.run(pair.now, {}).value().warnings), QStringList("near-miss"));
  }

  void suggestsAKeyBetweenASmallTableAndALargeOne() {
    std::string large = "code,k\n";
    for (int n = 0; n < 600'000; ++n) large += "c" + std::to_string(n) + ",1\n";
    Pair pair("code,k\nc17,2\nc4242,3\nc599999,4\n", large);
    const KeySuggestion key = pair.advisor.suggestKeys(pair.now, kJoin).value().keys.at(0);
    QCOMPARE(key.fields.at(0).first, "code");
    QCOMPARE(key.matchRate(), 1.0);
  }

  void aTableWiredInTwiceIsNotLinkedToItself() {
    Pair pair("k,to\nx,y\ny,z\nx,z\nz,y\n", "k\nx\ny\nz\nw\n", "left",
              "    - {type: Join, input: {trips: A, from: B, to: B}}\n");
    const auto keys = pair.advisor.suggestKeys(pair.now, 4).value().keys;
    QVERIFY(std::ranges::contains(keys, 2U, &KeySuggestion::second));
    QVERIFY(!std::ranges::contains(keys, 1U, &KeySuggestion::first));
  }

  void failedKeyIsNoNullKey() {
    Pair pair("k\n0\n", "k\n1\n", "left",
              "    - {type: MapToFields, name: M, input: A, config: {fields: {k: 1 // k}}}\n"
              "    - {type: Join, input: {m: M, b: B}, config: {equalities: k}}\n");
    QCOMPARE(pair.advisor.explain(pair.now, 5).error().code, "division-by-zero");
  }

  void countsTheDuplicatesThatARepairMakes() {
    Pair pair("k\nAb\nAb\n", "k\nab\nAB\n");
    QCOMPARE(pair.advisor.findMisses(pair.now, kJoin).value().at(0).duplicates, 2U);
    Pair repeated("k\nA\nc\nd\n", "k\nA\nC\nC\nD\n");
    const Miss miss = repeated.advisor.findMisses(repeated.now, kJoin).value().at(0);
    QCOMPARE(miss.gain, 2U);
    QCOMPARE(miss.duplicates, 1U);
  }

  void aRepairThatEndsOneToOneMakesDuplicates() {
    const std::string districtsAndTotal = "k\n001\n002\n01\n";
    const std::string districts = "k\n001\n002\n";
    for (const bool swapped : {false, true}) {
      Pair pair(swapped ? districts : districtsAndTotal, swapped ? districtsAndTotal : districts);
      const Miss miss = pair.advisor.findMisses(pair.now, kJoin).value().at(0);
      QCOMPARE(miss.gain, 1U);
      QCOMPARE(miss.duplicates, 1U);
      for (const Diagnostic& warning : {pair.advisor.review(pair.now).value().at(0),
                                        pair.engine.run(pair.now, {}).value().warnings.at(0)})
        QVERIFY(warning.message.contains("may well mean different things") && !warning.fix);
    }
    Pair zerosLost("k\n1\n1\n100\n", "k\n001\n100\n");
    QCOMPARE(zerosLost.advisor.findMisses(zerosLost.now, kJoin).value().at(0).duplicates, 1U);
  }

  void runAndReviewWarnAlike() {
    Pair pair("k,fee\nx,10\nNULL,1\nNULL,1\ny ,1\n", "k,n\nx,1\nx,1\nNULL,1\nNULL,1\ny,1\n", "left",
              "    - {type: Combine, input: J, config: {group_by: [], combine: {fee: sum, most: {value: fee, "
              "fn: max}}}}\n");
    const Diagnostics reviewed = pair.advisor.review(pair.now).value();
    Diagnostics ofRun = pair.engine.run(pair.now, {}).value().warnings;
    // Only a run tells that Beam would read the text NULL as null, here in both files.
    QCOMPARE(std::erase_if(ofRun, [](const Diagnostic& warning) { return warning.code == kOtherRowsOnBeam; }),
             2U);
    for (const Diagnostics& warnings : {reviewed, ofRun}) {
      QCOMPARE(codesOf(warnings), QStringList({"placeholder-key", "near-miss", "repeated-values"}));
      QVERIFY2(warnings[2].message.contains("25 here, and 13 in 'A'"), warnings[2].message.c_str());
    }
    pair.apply(reviewed[0].fix.value().edits);
    QCOMPARE(pair.output(), "k,fee,k0,n\nx,10,x,1\nx,10,x,1\nNULL,1,,\nNULL,1,,\ny ,1,,\n");
  }

  void priceTimesQuantityIsNoRepeatedSum() {
    for (const auto& [value, warningCount] :
         {std::pair{"qty * price", 0U}, {"qty", 0U}, {"price", 1U}, {"qty * price + price", 1U}}) {
      Pair pair("k,qty\n1,2\n1,3\n", "k,price\n1,10\n", "inner",
                std::string(
                    "    - {type: Combine, input: J, config: {group_by: [], combine: {t: {fn: sum, value: ") +
                    value + "}}}}\n");
      QCOMPARE(pair.engine.run(pair.now, {}).value().warnings.size(), warningCount);
      QCOMPARE(pair.advisor.review(pair.now).value().size(), warningCount);
    }
  }

  void brokenExpectationStopsTheRun() {
    Pair pair("k\n1\n2\n3\n9\n", "k\n1\n2\n3\n");

    pair.write("out.csv", "old");
    Expectation expectation{0, 1, Expectation::Has::ExactlyOne};
    pair.apply(setExpectation(*pair.now.document, kJoin, expectation, true).value());
    QVERIFY(pair.now.document->text.contains("- {each: a, has: exactly_one, in: b}"));
    const Diagnostic error = pair.engine.run(pair.now, {}).error().at(0);
    QVERIFY2(error.message.contains("1 of 4") && error.message.contains("'9'"), error.message.c_str());
    QCOMPARE(pair.read("out.csv"), "old");

    expectation.rate = 0.75;
    pair.apply(setExpectation(*pair.now.document, kJoin, expectation, true).value());
    QCOMPARE(pair.output(), "k,k0\n1,1\n2,2\n3,3\n9,\n");
    pair.apply(setExpectation(*pair.now.document, kJoin, expectation, false).value());
    QVERIFY(!pair.now.document->text.contains("expect"));
  }

  void mistypedExpectationIsAnError() {
    Pair pair("k\n1\n", "k\n1\n", "left",
              "x-tenon: {version: 1, expect: {J: [{each: a, has: exactly_on, in: b}], K: []}}\n");
    QCOMPARE(codesOf(pair.engine.run(pair.now, {}).error()), QStringList(2, "bad-expectation"));
  }

  void mergesKeysForTheJoinsReaders() {
    Pair pair("k,n\n1,a\n", "k,m\n2,b\n", "outer");
    pair.apply(mergeKeys(pair.checked()).value().edits);
    QCOMPARE(pair.output(), "n,m,k\na,,1\n,b,2\n");
  }

  void mergesTheOriginalsOfCleanedKeys() {
    Pair pair("k\nA \n", "k\nA\nB\n", "outer");
    pair.apply(
        repairKeys(pair.checked(), pair.advisor.findMisses(pair.now, kJoin).value().at(0).repair).value());
    QCOMPARE(pair.advisor.suggestKeys(pair.now, pair.checked().join).value().keys.at(0).fields.at(0).first,
             "k_key");
    pair.apply(mergeKeys(pair.checked()).value().edits);
    QCOMPARE(pair.output(), "k\nA \nB\n");
  }

  void expectationsTravelWithTheirJoin() {
    Pair pair("k\n1\n9\n", "k\n1\n");
    pair.apply(
        setExpectation(*pair.now.document, kJoin, {0, 1, Expectation::Has::AtLeastOne, 0.9}, true).value());
    const std::string clipboard = copySteps(*pair.now.document, pair.now.document->order).value();
    pair.apply(removeSteps(*pair.now.document, pair.now.document->order).value());
    pair.apply(pasteSteps(*pair.now.document, clipboard).value());
    QVERIFY(pair.now.document->text.contains("- {each: a, has: at_least_one, in: b, rate: 0.9}"));
    pair.apply(duplicateSteps(*pair.now.document, std::array{kJoin}).value());
    QCOMPARE(codesOf(pair.engine.run(pair.now, {}).error()), QStringList(2, "broken-expectation"));
  }

  void combinesBeforeAManyToManyJoin() {
    Pair pair("k\n1\n1\n", "k\n1\n1\n1\n");
    QCOMPARE(codesOf(pair.advisor.review(pair.now).value()), QStringList("many-to-many"));
    pair.apply(combineBeforeJoin(pair.checked(), 0).value().edits);
    QCOMPARE(pair.output(), "k,k0,b_rows\n1,1,3\n1,1,3\n");
  }

  void antiJoinHasJustTheSidesFields() {
    Pair pair("k,n\n1,a\n2,b\n,c\n", "k\n1\n1\n");
    const AddedSteps added = addPartSteps(pair.checked(), {0, false, JoinPart::Rows::Unmatched}).value();
    pair.apply(added.edits);
    QCOMPARE(pair.rows(pair.now, added.last), "{\"k\":2,\"n\":\"b\"}\n{\"k\":null,\"n\":\"c\"}\n");
  }

  void showsRowsGainedAndLost() {
    Pair left("k\n1\n2\n2\n", "k\n1\n3\n");
    const Request right =
        left.request(QString::fromStdString(left.now.document->text).replace("left", "right").toStdString());
    const RowChanges changes = left.advisor.compare(left.now, kJoin, right, kJoin).value();
    QCOMPARE(formatRows(changes.gained.schema, changes.gained.rows, TextFormat::Csv).value(), "k,k0\n,3\n");
    QCOMPARE(formatRows(changes.lost.schema, changes.lost.rows, TextFormat::Csv).value(), "k,k0\n2,\n2,\n");
    QCOMPARE(changes.lostCount, 2U);
  }

  void hugeResultsAreRefusedBeforeAnyRowIsMade() {
    const std::string keys = "k\n" + QByteArray("1\n").repeated(2'237).toStdString();
    Pair huge(keys, keys);
    bool madeRows = false;
    huge.now.onFigures = [&](const RunFigures& figures) {
      madeRows = madeRows || (figures[kJoin] && figures[kJoin]->rows > 0);
    };
    const auto changes = huge.advisor.compare(huge.now, kJoin, huge.now, kJoin);
    QCOMPARE(changes ? "compared" : changes.error().code, "too-many-rows");
    QVERIFY(!madeRows);
  }
};

QTEST_APPLESS_MAIN(AdviceTest)
#include "advice_test.moc"
