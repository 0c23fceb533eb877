// Past the memory limit: hot keys, counts, lines in errors, sorted views, and the ways in which a run can
// end.
#include <sys/resource.h>

#include <QDir>
#include <QTest>
#include <csignal>
#include <format>
#include <random>

#include "core/engine/join_advisor.hpp"
#include "core/ops/aggregate.hpp"
#include "tests/core/workspace.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

constexpr std::uint64_t kLimit = 32 << 10;
constexpr std::string_view kReaders =
    "pipeline:\n transforms:\n"
    "  - {type: ReadFromCsv, name: A, config: {path: a.csv}}\n"
    "  - {type: ReadFromCsv, name: B, config: {path: b.csv}}\n";

// Rows of a key, the row's number, and a spelling that parsing would lose.
std::string csvOf(const std::string& name, int rowCount, const std::function<std::string(int)>& keyOf) {
  std::string text = "k," + name + ',' + name + "_price\n";
  for (int row = 0; row < rowCount; ++row)
    text += keyOf(row) + ',' + std::to_string(row) + ',' + std::to_string(row % 7) + ".50\n";
  return text;
}

std::string joinOf(const std::string& type) {
  return std::string(kReaders) + "  - {type: Join, name: J, input: {a: A, b: B}, config: {type: " + type +
         ", equalities: k}}\n";
}

class Spilling : public Workspace {
 public:
  Spilling() {
    std::filesystem::create_directory(path("spill"));
    // One key is far past the limit on the held side, and another on the streamed side.
    write("a.csv", csvOf("a", 3000, [](int row) {
            return row % 500 == 0  ? "hot"
                   : row % 2 == 0  ? "warm"
                   : row % 15 == 1 ? ""
                                   : 'k' + std::to_string(row);
          }));
    write("b.csv", csvOf("b", 3000, [](int row) {
            return row % 2 == 0      ? "hot"
                   : row % 1500 == 1 ? "warm"
                   : row % 5 == 0    ? ""
                                     : 'k' + std::to_string(row + 1000);
          }));
  }

  Request limited(const std::string& pipeline, int threads = 0) const {
    Request made = request(pipeline);
    made.memory = {kLimit, path("spill")};
    made.chunkBytes = 2000;
    made.threads = threads;
    return made;
  }

  // Spill files have no names, so only the process's own list shows them.
  qsizetype openSpillFiles() const {
    const QString folder = QString::fromStdString(path("spill").string());
    return std::ranges::count_if(
        QDir("/proc/self/fd").entryInfoList(QDir::Files | QDir::System),
        [&](const QFileInfo& link) { return link.symLinkTarget().startsWith(folder); });
  }

  void compareWithMemory(const std::string& pipeline) {
    const std::string whole = rows(request(pipeline));
    const std::string spilled = rows(limited(pipeline, 1));
    QVERIFY2(whole.starts_with('{'), whole.c_str());
    QVERIFY(spilled != whole);  // Their order shows that it did spill.
    QCOMPARE(sortedLines(spilled), sortedLines(whole));
    QVERIFY(rows(limited(pipeline, 4)) == spilled);
  }
};

QString describe(const MatchCounts& side) {
  return QString("%1 rows, %2 unmatched, %3 null, repeats %4")
      .arg(side.rows)
      .arg(side.unmatched)
      .arg(side.nullKeys)
      .arg(side.repeats);
}

QString describe(const StageInsight& stage) {
  QString text = QString::number(stage.rows);
  for (const SideCounts& side : {stage.joined, stage.added})
    text += QString(" (%1 %2 %3 %4)").arg(side.rows).arg(side.matched).arg(side.nullKeys).arg(side.ambiguous);
  return text + ' ' + stage.heaviest.at(0).key.c_str() + ' ' + stage.heaviest.at(1).key.c_str();
}

}  // namespace

class SpillTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void hotKeysOnBothSides_data() {
    QTest::addColumn<QString>("type");
    for (const char* type : {"inner", "left", "right", "outer"}) QTest::newRow(type) << type;
  }
  void hotKeysOnBothSides() {
    QFETCH(QString, type);
    Spilling files;
    files.compareWithMemory(joinOf(type.toStdString()));
    const auto countsOf = [&](Request request) {
      request.countsMatches = true;
      const JoinMatches seen = files.engine.preview(request, 2, 0).value().matches.at(0);
      return describe(seen.joined) + "; " + describe(seen.added);
    };
    QCOMPARE(countsOf(files.limited(joinOf(type.toStdString()))),
             countsOf(files.request(joinOf(type.toStdString()))));
  }

  void oneKeyIsPastTheLimitOnBothSidesAtOnce() {
    Spilling files;
    for (const std::string name : {"a", "b"})
      files.write(name + ".csv", csvOf(name, 1000, [](int /*row*/) { return "same"; }));
    QCOMPARE(
        files.rows(files.limited(joinOf("outer") + "  - {type: Combine, input: J, config: {group_by: [], "
                                                   "combine: {a: sum, b: sum, k: count}}}\n")),
        "{\"a\":499500000,\"b\":499500000,\"k\":1000000}\n");
  }

  void groupsKeepTheirListsInOrder() {
    Spilling().compareWithMemory(std::string(kReaders) +
                                 "  - {type: Combine, input: B, config: {group_by: k, combine: {b: group, "
                                 "b_price: sum}}}\n");
  }

  void largeBatchesDoNotWaitToBeMerged() {
    const auto result = std::make_shared<Batch>();
    const auto sink = makeAggregateSink({{"k", Type::Text}}, {{AggregateFunction::Count}}, result);
    std::vector<std::weak_ptr<const Values>> given;
    for (int round = 0; round < 40; ++round) {
      const auto keys = std::make_shared<Values>(Type::Text, 64);
      TextArena& arena = keys->addArena();
      for (std::size_t row = 0; row < keys->size; ++row)
        keys->texts[row] = arena.copy(std::string(64 << 10, 'k') + std::to_string(row));
      given.push_back(keys);
      const auto part = sink->newPart(0);
      part->add({keys->size, {Column(keys), Column()}});
      part->commit();
      part->complete();
    }
    QCOMPARE_LE(std::ranges::count(given, false, &std::weak_ptr<const Values>::expired), 4);
    sink->finish(Workers(1, {}, {}));
    QCOMPARE(result->rowCount, 64);
    QCOMPARE(std::ranges::count(result->columns[1].values()->ints, 40), 64);
  }

  void theTopOfAGroupIsNotChargedForAllItsRows() {
    Spilling files;
    files.write("b.csv", csvOf("b", 3000, [](int row) { return std::to_string(row % 2); }));
    Request request = files.limited(
        std::string(kReaders) +
        "  - {type: Combine, input: B, config: {language: python, group_by: k, combine: {b: {fn: {type: "
        "apache_beam.transforms.combiners.TopCombineFn, config: {n: 2}}}}}}\n");
    request.memory.spillFolder = files.path("missing");
    QCOMPARE(files.rows(request), "{\"k\":0,\"b\":[2998,2996]}\n{\"k\":1,\"b\":[2999,2997]}\n");
  }

  void computedValuesAndUnlikeFilesSurvive() {
    Spilling files;
    files.write("c.json", "{\"b\":-1,\"k\":\"k1001\",\"b_price\":null}\n{\"k\":\"" + std::string(300, 'x') +
                              "\",\"b\":-2,\"b_price\":1.0}\n");
    files.compareWithMemory(std::string(kReaders) +
                            R"(  - {type: ReadFromJson, name: C, config: {path: c.json}}
  - type: MapToFields
    name: D
    input: [B, C]
    config: {language: python, append: true, fields: {odd: b % 2 == 1, half: b / 2, none: None, loud: k and k + k}}
  - {type: Join, name: J, input: {a: A, d: D}, config: {type: outer, equalities: k}}
)");
  }

  void windowsAreKeysToo() {
    Spilling().compareWithMemory(std::string(kReaders) +
                                 R"(  - {type: AssignTimestamps, name: TA, input: A, config: {timestamp: a}}
  - {type: AssignTimestamps, name: TB, input: B, config: {timestamp: b}}
  - {type: Join, input: {a: TA, b: TB}, windowing: {type: fixed, size: 700s}, config: {type: outer, equalities: k}}
)");
  }

  void anErrorAfterTheJoinNamesItsLine() {
    Spilling files;
    const std::string pipeline =
        joinOf("left") + "  - {type: MapToFields, input: J, config: {fields: {q: 1 // (a - 1500)}}}\n";
    QVERIFY(files.rows(files.request(pipeline)).contains(" at a.csv:1502"));
    QCOMPARE(files.rows(files.limited(pipeline)), files.rows(files.request(pipeline)));
    QCOMPARE(files.openSpillFiles(), 0);
  }

  void manyFilesAreNotHeldOpenForTheirLines() {
    Spilling files;
    std::filesystem::create_directory(files.path("many"));
    for (int file = 0; file < 300; ++file)
      files.write(std::format("many/{:03}.csv", file), std::format("k,a\nk1,-1\nk2,{}\n", file));
    std::string pipeline =
        joinOf("left") + "  - {type: MapToFields, input: J, config: {fields: {q: 1 // (a - 150)}}}\n";
    pipeline.replace(pipeline.find("a.csv"), 5, "'many/*.csv'");
    // Longer than the other side, which is then the one that is held.
    files.write("many/last.csv", "k,a\n" + std::string(200'000, 'k') + ",-1\n");
    rlimit before{};
    getrlimit(RLIMIT_NOFILE, &before);
    const rlimit few{200, before.rlim_max};
    setrlimit(RLIMIT_NOFILE, &few);
    const std::string outcome = files.rows(files.limited(pipeline));
    setrlimit(RLIMIT_NOFILE, &before);
    QVERIFY2(outcome.contains(" at 150.csv:3"), outcome.c_str());
  }

  void countsAreExactAndTellTheStrategy() {
    Spilling files;
    const std::string pipeline =
        joinOf("left") + "x-tenon: {version: 1, expect: {J: [{each: a, has: at_least_one, in: b}]}}\n";
    const JoinAdvisor advisor(files.engine);
    const StageInsight whole = advisor.explain(files.request(pipeline), 2).value().stages[0];
    const StageInsight spilled = advisor.explain(files.limited(pipeline), 2).value().stages[0];
    QCOMPARE(describe(spilled), describe(whole));
    QVERIFY(spilled.isPartitioned && spilled.hasTooManyKeys);
    QVERIFY(!whole.isPartitioned && !whole.hasTooManyKeys);

    const auto breaking = [&](const Request& request) {
      QList<std::uint64_t> counts;
      for (const ExpectationResult& result : advisor.checkExpectations(request, 2).value())
        counts.append(result.breaking);
      return counts;
    };
    QCOMPARE(breaking(files.limited(pipeline)), breaking(files.request(pipeline)));
    QCOMPARE(files.engine.run(files.limited(pipeline), {}).error().at(0).code, "broken-expectation");
  }

  void pagesOfAPreviewFollowOneAnother() {
    Spilling files;
    const auto page = [&](std::size_t limit, std::uint64_t offset) {
      const Preview shown = files.engine.preview(files.limited(joinOf("left")), 2, limit, offset).value();
      return formatRows(shown.schema, shown.rows, TextFormat::JsonLines).value();
    };
    const std::string first = page(100, 0);
    QCOMPARE(first + page(0, 100), files.rows(files.limited(joinOf("left"))));
  }

  void sortedViewsAreAsInMemory() {
    Spilling files;
    std::mt19937_64 random(1);
    files.write("b.csv", csvOf("b", 3000, [&](int row) {
                  return row % 9 == 0 ? "" : std::to_string(static_cast<int>(random() % 500) - 250);
                }));
    for (std::size_t round = 0; round < 12; ++round) {
      const auto sorted = [&](const Request& request) {
        const RowView view{.sortField = round % 3, .descending = round >= 6};
        Engine engine;
        const Preview shown = engine.preview(request, round % 2, 0, 0, view).value();
        return std::pair(formatRows(shown.schema, shown.rows, TextFormat::Csv).value(),
                         files.openSpillFiles());
      };
      const auto [rows, fileCount] = sorted(files.limited(std::string(kReaders)));
      QVERIFY(rows == sorted(files.request(std::string(kReaders))).first);
      QCOMPARE(fileCount, 1);
    }
  }

  void cancellingClosesTheFiles() {
    Spilling files;
    Request request =
        files.limited(joinOf("inner") + "  - {type: WriteToCsv, input: J, config: {path: out.csv}}\n");
    const std::stop_source stop;
    request.stop = stop.get_token();
    bool wasUnnamed = false;
    request.onProgress = [&](double /*share*/) {
      if (files.openSpillFiles() <= 8) return;
      wasUnnamed = std::filesystem::is_empty(files.path("spill"));
      stop.request_stop();
    };
    QCOMPARE(files.engine.run(request, {}).error().at(0).code, kCancelled);
    QVERIFY(wasUnnamed);
    QCOMPARE(files.openSpillFiles(), 0);
    QCOMPARE(files.fileNames(), (QStringList{"a.csv", "b.csv"}));
  }

  void aFullDiskNamesTheFolder() {
    Spilling files;
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{5000, before.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const auto summary = files.engine.run(files.limited(joinOf("inner")), {});
    setrlimit(RLIMIT_FSIZE, &before);
    const Diagnostic& error = summary.error().at(0);
    QCOMPARE(error.code, "no-spill-space");
    QVERIFY(error.message.contains(files.path("spill").string()) && error.remedy.contains("--spill-folder"));
    QCOMPARE(files.openSpillFiles(), 0);
  }

  void theFolderMattersOnlyPastTheLimit() {
    Spilling files;
    Request request = files.limited(joinOf("inner"));
    request.memory.spillFolder = files.path("missing");
    QVERIFY(files.rows(request).starts_with("no-spill-space"));
    request.memory.bytes = 0;
    QVERIFY(files.rows(request).starts_with('{'));
  }
};

QTEST_APPLESS_MAIN(SpillTest)
#include "spill_test.moc"
