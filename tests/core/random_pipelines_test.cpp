// Seeded joins and combines against naive references, with chunks of a few rows and on 1 and 4 threads.
#include <QTest>
#include <array>
#include <map>
#include <numeric>
#include <random>

#include "core/engine/join_advisor.hpp"
#include "core/insight/join_rewrites.hpp"
#include "tests/core/naive_join.hpp"
#include "tests/core/workspace.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

constexpr std::size_t kKeyColumns = 2;

// Each way to write a key takes another path through the hash table.
enum class Spelling : std::uint8_t { DenseInt, SparseInt, Double, ShortText, LongText };

std::string jsonKey(std::optional<int> key, Spelling spelling) {
  if (!key) return "null";
  const std::string digits = std::to_string(*key);
  switch (spelling) {
    case Spelling::DenseInt: return std::to_string(*key - 2);
    case Spelling::SparseInt: return std::to_string((*key - 2) * 1'000'000'000'000'000'003LL);
    case Spelling::Double: return digits + ".25";
    case Spelling::ShortText: return "\"k," + digits + '"';
    default: return "\"a key that does not fit in sixteen bytes " + digits + '"';
  }
}

class Dice {
 public:
  explicit Dice(quint64 seed) : random_(seed) {}
  std::size_t below(std::size_t limit) { return random_() % limit; }
  std::optional<int> key(std::size_t distinct) {
    return below(6) == 0 ? std::nullopt : std::optional(static_cast<int>(below(distinct)));
  }

  // The first column numbers the rows.
  std::vector<NaiveRow> table(std::size_t mostRows) {
    std::vector<NaiveRow> rows(below(7) == 0 ? 0 : below(mostRows) + 1);
    const std::size_t distinct = below(8) + 1;
    const bool isUnique = below(3) == 0 && rows.size() < 9;
    for (int r = 0; std::cmp_less(r, rows.size()); ++r) rows[r] = {r, isUnique ? r : key(distinct), key(3)};
    return rows;
  }

  NaiveJoin join() {
    NaiveJoin join{.inputs = std::vector<std::vector<NaiveRow>>(2 + below(3))};
    for (auto& input : join.inputs) input = table(16);
    const std::size_t count = join.inputs.size();
    std::vector<std::size_t> order(count);
    std::ranges::iota(order, 0);
    std::ranges::shuffle(order, random_);
    for (std::size_t i = 1; i < count; ++i) {
      join.equalities.push_back({column(order[below(i)]), column(order[i])});
      if (i + 1 < count && below(4) == 0) join.equalities.back().push_back(column(order[++i]));
    }
    while (below(3) == 0) {
      const std::size_t a = below(count);
      join.equalities.push_back({column(a), column((a + 1 + below(count - 1)) % count)});
    }
    join.word = std::array{"inner", "left", "right", "outer"}[below(4)];
    while (below(5) < 2) join.outer.insert(below(count));
    return join;
  }

 private:
  NaiveKey column(std::size_t input) { return {input, 1 + below(kKeyColumns)}; }
  std::mt19937_64 random_;
};

// `filler` spaces make a file large, which makes the planner stream it, without adding rows.
std::string readerOf(const Workspace& workspace, const std::string& name, const std::vector<NaiveRow>& rows,
                     Spelling spelling, bool asJson, std::size_t filler = 0) {
  asJson &= !rows.empty();
  std::string text = asJson ? "" : "n,k1,k2\n";
  for (const NaiveRow& row : rows) {
    const auto cell = [&](std::size_t c) { return !row[c] && !asJson ? "" : jsonKey(row[c], spelling); };
    const std::string number = std::to_string(row[0].value());
    text += asJson ? "{\"n\":" + number + ",\"k1\":" + cell(1) + ",\"k2\":" + cell(2) + "}\n"
                   : number + ',' + cell(1) + ',' + cell(2) + '\n';
  }
  workspace.write(name, text + std::string(filler, ' ') + '\n');
  return std::string("  - {type: ") + (asJson ? "ReadFromJson" : "ReadFromCsv") + ", name: " + name +
         ", config: {path: " + name + "}}\n";
}

std::string alias(std::size_t input) { return "t" + std::to_string(input); }

std::string joinStep(const NaiveJoin& join) {
  std::string inputs;
  std::string fields;
  for (std::size_t i = 0; i < join.inputs.size(); ++i) {
    inputs += alias(i) + ": " + alias(i) + ", ";
    fields += alias(i) + ": {" + alias(i) + "n: n, " + alias(i) + "k: k1}, ";
  }
  std::string equalities;
  for (const auto& keys : join.equalities) {
    equalities += '{';
    for (const NaiveKey& key : keys)
      equalities += alias(key.input) + ": k" + std::to_string(key.column) + ", ";
    equalities += "}, ";
  }
  std::string outer;
  for (const std::size_t input : join.outer) outer += alias(input) + ", ";
  return "  - {type: Join, input: {" + inputs +
         "}, config: {type: " + (outer.empty() ? join.word : "{outer: [" + outer + "]}") + ", equalities: [" +
         equalities + "], fields: {" + fields + "}}}\n";
}

std::string expectedRows(const NaiveJoin& join, Spelling spelling) {
  std::string text;
  for (const NaiveMatch& match : naiveJoin(join)) {
    for (std::size_t i = 0; i < match.size(); ++i) {
      text += (i == 0 ? "{\"" : ",\"") + alias(i) +
              "n\":" + (match[i] ? std::to_string((*match[i])[0].value()) : "null");
      text += ",\"" + alias(i) + "k\":" + (match[i] ? jsonKey((*match[i])[1], spelling) : "null");
    }
    text += "}\n";
  }
  return text;
}

void addSeeds(quint64 count) {
  QTest::addColumn<quint64>("seed");
  for (quint64 seed = 0; seed < count; ++seed) QTest::addRow("seed %llu", seed) << seed;
}

// From a limit at which every row overflows to one at which few tables do.
std::uint64_t tinyLimit(quint64 seed) { return std::uint64_t{64} << (seed % 7); }

// The rows must be right, and their bytes the same on any number of threads, in memory and past it.
void compareOnThreads(Workspace& workspace, const std::string& steps, std::size_t chunkBytes,
                      const std::string& expected, quint64 seed) {
  Request request = workspace.request("pipeline:\n transforms:\n" + steps);
  request.chunkBytes = chunkBytes;
  for (const std::uint64_t limit : {std::uint64_t{0}, tinyLimit(seed)}) {
    request.memory.bytes = limit;
    request.threads = 1;
    const std::string alone = workspace.rows(request);
    QCOMPARE(sortedLines(alone), sortedLines(expected));
    request.threads = 4;
    QCOMPARE(workspace.rows(request), alone);
  }
}

}  // namespace

class RandomPipelinesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void joinAgreesWithNestedLoops_data() { addSeeds(600); }
  void joinAgreesWithNestedLoops() {
    QFETCH(quint64, seed);
    Dice dice(seed);
    const NaiveJoin join = dice.join();
    const auto spelling = static_cast<Spelling>(dice.below(5));
    const std::size_t large = seed % 10 == 0 ? 1 + dice.below(join.inputs.size() - 1) : 0;
    Workspace workspace;
    std::string steps;
    for (std::size_t i = 0; i < join.inputs.size(); ++i)
      steps += readerOf(workspace, alias(i), join.inputs[i], spelling, dice.below(3) == 0,
                        i > 0 && i == large ? 5 << 20 : 0);
    compareOnThreads(workspace, steps + joinStep(join), large > 0 ? 0 : 8 + dice.below(80),
                     expectedRows(join, spelling), seed);
  }

  void predictedCountsAreTheRowsProduced_data() { addSeeds(200); }
  void predictedCountsAreTheRowsProduced() {
    QFETCH(quint64, seed);
    Dice dice(seed);
    NaiveJoin join = dice.join();
    const auto spelling = static_cast<Spelling>(dice.below(5));
    Workspace workspace;
    std::string steps = "pipeline:\n transforms:\n";
    for (std::size_t i = 0; i < join.inputs.size(); ++i)
      steps += readerOf(workspace, alias(i), join.inputs[i], spelling, false);
    Request request = workspace.request(steps + joinStep(join));
    request.memory.bytes = seed % 2 == 0 ? 0 : tinyLimit(seed);
    const StepId id = join.inputs.size();
    const JoinInsight insight = JoinAdvisor(workspace.engine).explain(request, id).value();
    QCOMPARE(insight.rows, naiveJoin(join).size());

    const std::size_t stage = dice.below(insight.stages.size());
    const bool ofAdded = dice.below(2) == 0;
    const SideCounts& side = ofAdded ? insight.stages[stage].added : insight.stages[stage].joined;
    for (const auto& [rows, count] : {std::pair{JoinPart::Rows::Matched, side.matched},
                                      {JoinPart::Rows::Unmatched, side.unmatched()},
                                      {JoinPart::Rows::NullKey, side.nullKeys}})
      QCOMPARE(workspace.engine.countRows(request, id, {.part = JoinPart{stage, ofAdded, rows}}).value(),
               count);

    join.outer.clear();
    for (std::size_t kind = 0; kind < insight.rowsByKind.size(); ++kind) {
      join.word = joinKindName(static_cast<JoinKind>(kind));
      QCOMPARE(insight.rowsByKind[kind], naiveJoin(join).size());
    }
  }

  void promisedGainIsTheGainAfterTheFix_data() { addSeeds(100); }
  void promisedGainIsTheGainAfterTheFix() {
    QFETCH(quint64, seed);
    Dice dice(seed);
    constexpr std::array kSpellings{"%1",       " %1",       "00%1",        "%1.0",      "k%1", "K%1 ",
                                    "\u00e9%1", "e\u0301%1", "2024-03-0%1", "%1/3/2024", "",    "1,00%1"};
    Workspace workspace;
    std::string text = "pipeline:\n transforms:\n";
    for (const std::string name : {"a", "b", "c"}) {
      const std::size_t variety = 1 + dice.below(kSpellings.size());
      QString rows = "k,n\n";
      for (int row = 0; row < 20; ++row)
        rows += '"' +
                QString(kSpellings[dice.below(variety)]).replace("%1", QString::number(1 + dice.below(9))) +
                "\",1\n";
      workspace.write(name, rows.toStdString());
      text.append("  - {type: ReadFromCsv, name: ")
          .append(name)
          .append(", config: {path: ")
          .append(name)
          .append("}}\n");
    }
    const Request request = workspace.request(
        text + "  - {type: Join, name: J, input: {a: a, b: b, c: c}, config: {type: left, equalities: k}}\n");
    const JoinAdvisor advisor(workspace.engine);
    const Analysis before = workspace.engine.check(request).value();
    const JoinInsight counts = advisor.explain(request, 3).value();
    for (const Miss& miss : advisor.findMisses(request, 3).value()) {
      const auto edits = repairKeys({*request.document, before.steps, 3}, miss.repair).value();
      const Request fixed = workspace.request(applyEdits(request.document->text, edits));
      const StepId join = fixed.document->find("J").value();
      const auto matched = [&](const JoinInsight& insight) {
        const StageInsight& stage = insight.stages[miss.repair.stage];
        return (miss.isOfAdded ? stage.added : stage.joined).matched;
      };
      QCOMPARE(matched(advisor.explain(fixed, join).value()), matched(counts) + miss.gain);
      QVERIFY(workspace.engine.check(fixed).value().steps[join].schema == before.steps[3].schema);
    }
  }

  void combineAgreesWithMaps_data() { addSeeds(100); }
  void combineAgreesWithMaps() {
    QFETCH(quint64, seed);
    Dice dice(seed);
    const std::vector<NaiveRow> rows = dice.table(200);
    const auto spelling = static_cast<Spelling>(dice.below(5));
    std::map<NaiveRow, std::vector<int>> groups;
    for (const NaiveRow& row : rows) groups[{row[1], row[2]}].push_back(row[0].value());
    std::string expected;
    for (const auto& [key, values] : groups)
      expected += "{\"k1\":" + jsonKey(key[0], spelling) + ",\"k2\":" + jsonKey(key[1], spelling) +
                  ",\"n\":" + std::to_string(std::reduce(values.begin(), values.end())) +
                  ",\"c\":" + std::to_string(values.size()) +
                  ",\"lo\":" + std::to_string(std::ranges::min(values)) +
                  ",\"hi\":" + std::to_string(std::ranges::max(values)) + "}\n";
    Workspace workspace;
    const std::string steps =
        readerOf(workspace, "t", rows, spelling, dice.below(2) == 0) +
        "  - {type: Combine, input: t, config: {group_by: [k1, k2], combine: {n: sum, "
        "c: {value: k1, fn: count}, lo: {value: n, fn: min}, hi: {value: n, fn: max}}}}\n";
    compareOnThreads(workspace, steps, 16 + dice.below(400), expected, seed);
  }
};

QTEST_APPLESS_MAIN(RandomPipelinesTest)
#include "random_pipelines_test.moc"
