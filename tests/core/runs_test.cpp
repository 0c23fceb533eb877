// What a run promises besides its rows: whole outputs, restarts, cancelling, and previews that stop early.
#include <QTest>

#include "tests/core/workspace.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

std::string numberedRows(int count, const std::string& key = {}) {
  std::string text = "n,k\n";
  for (int n = 0; n < count; ++n)
    text += std::to_string(n) + ',' + (key.empty() ? std::to_string(n) : key) + '\n';
  return text;
}

constexpr const char* kTwoOutputs = R"(
pipeline:
  transforms:
    - {type: ReadFromCsv, name: In, config: {path: in.csv}}
    - {type: WriteToCsv, name: Copy, input: In, config: {path: copy.csv}}
    - {type: MapToFields, name: Next, input: In, config: {fields: {next: k + 1}}}
    - {type: WriteToJson, name: Save, input: Next, config: {path: next.jsonl}}
)";

constexpr const char* kSelfJoin = R"(
pipeline:
  transforms:
    - {type: ReadFromCsv, name: In, config: {path: in.csv}}
    - {type: Join, name: Pairs, input: {a: In, b: In}, config: {equalities: k}}
    - {type: WriteToCsv, input: Pairs, config: {path: out.csv}}
)";

}  // namespace

class RunsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void lateErrorLeavesOldOutputsWhole() {
    Workspace workspace;
    workspace.write("in.csv", numberedRows(5000) + "5000,\n5001,\n");
    workspace.write("copy.csv", "old");
    Request request = workspace.request(kTwoOutputs);
    request.chunkBytes = 512;
    const auto summary = workspace.engine.run(request, {});
    QVERIFY(!summary.has_value());
    QCOMPARE(summary.error().front().step, "Next");
    QCOMPARE(summary.error().front().data.value().line, 5002U);
    QCOMPARE(workspace.read("copy.csv"), "old");
    QCOMPARE(workspace.fileNames(), QStringList({"copy.csv", "in.csv"}));
  }

  void lateDecimalRestartsWithTheRightType() {
    Workspace workspace;
    workspace.write("in.csv", numberedRows(5000) + "5000,0.5\n");
    Request request = workspace.request(kTwoOutputs);
    request.chunkBytes = 512;
    const RunSummary summary = workspace.engine.run(request, {}).value();
    QCOMPARE(summary.outputs.at(1).rowCount, 5001U);
    QCOMPARE(workspace.read("copy.csv"), workspace.read("in.csv"));
    QVERIFY(workspace.read("next.jsonl").starts_with("{\"next\":1.0}\n"));
    QVERIFY(workspace.read("next.jsonl").ends_with("{\"next\":1.5}\n"));
  }

  void provisionalPreviewSaysSoUntilTheFileIsScanned() {
    Workspace workspace;
    workspace.write("in.csv", numberedRows(5000) + "5000,x\n");
    Request request = workspace.request(kTwoOutputs);
    request.chunkBytes = 512;
    request.threads = 1;
    for (const bool provisional : {true, false}) {
      request.provisional = provisional;
      const Preview preview = workspace.engine.preview(request, 0, 3).value();
      QCOMPARE(preview.provisional, provisional);
      QCOMPARE(preview.schema[1].type, provisional ? Type::Int : Type::Text);
      QCOMPARE(preview.rows.rowCount, 3U);
    }
    QCOMPARE(workspace.fileNames(), QStringList({"in.csv"}));
  }

  void previewMarksFailedCellAndGoesOn() {
    Workspace workspace;
    workspace.write("in.csv", "n,k\n1,\n2,5\n");
    const Preview preview = workspace.engine.preview(workspace.request(kTwoOutputs), 2, 10).value();
    QCOMPARE(preview.rows.columns[0].display(0).first, CellState::Failed);
    QCOMPARE(preview.rows.columns[0].display(1).second, "6");
    QCOMPARE(preview.diagnostics.size(), 1U);
  }

  void changedFileIsReadAnew() {
    Workspace workspace;
    const Request request = workspace.request(kTwoOutputs);
    workspace.write("in.csv", "n,k\n1,2\n");
    QCOMPARE(workspace.rows(request, "In"), "{\"n\":1,\"k\":2}\n");
    workspace.write("in.csv", "n,k\n1,x\n");
    QCOMPARE(workspace.rows(request, "In"), "{\"n\":1,\"k\":\"x\"}\n");
  }

  void fileCutShortMidRunIsAnError() {
    Workspace workspace;
    workspace.write("in.csv", numberedRows(5000));
    Request request = workspace.request(kTwoOutputs);
    request.chunkBytes = 512;
    QVERIFY(workspace.engine.check(request).has_value());
    request.onProgress = [&](double /*share*/) {
      std::filesystem::resize_file(workspace.path("in.csv"), 2000);
    };
    QCOMPARE(workspace.engine.run(request, {}).error().front().code, "file-changed");
    QCOMPARE(workspace.fileNames(), QStringList({"in.csv"}));
  }

  // The whole join would have ten billion rows.
  void hotKeyPreviewsAndCancels() {
    Workspace workspace;
    workspace.write("in.csv", numberedRows(100'000, "hot"));
    Request request = workspace.request(kSelfJoin);
    const Preview preview = workspace.engine.preview(request, 1, 20).value();
    QVERIFY(preview.truncated);
    QCOMPARE(preview.rows.columns[2].display(19).second, "19");

    std::stop_source stop;
    request.stop = stop.get_token();
    const auto summary =
        workspace.engine.print(request, 1, TextFormat::Csv, [&](std::string_view) { stop.request_stop(); });
    QCOMPARE(summary.error().front().code, kCancelled);
  }

  void cancelledRunLeavesNothing() {
    Workspace workspace;
    workspace.write("in.csv", numberedRows(5000));
    Request request = workspace.request(kSelfJoin);
    std::stop_source stop;
    request.stop = stop.get_token();
    request.chunkBytes = 512;
    request.onProgress = [&](double share) {
      if (share > 0.7) stop.request_stop();
    };
    QCOMPARE(workspace.engine.run(request, {}).error().front().code, kCancelled);
    QCOMPARE(workspace.fileNames(), QStringList({"in.csv"}));
  }

  // Large enough for the table to be filled, and its duplicates grouped, by several workers.
  void largeJoinKeepsRowOrder() {
    constexpr int kKeys = 150'000;
    for (const std::string lead : {"", "key "}) {
      std::string input = "n,k\n";
      std::string expected = "n,k,n0,k0\n";
      const auto row = [&](int n) { return std::to_string(n) + ',' + lead + std::to_string(n % kKeys); };
      for (int n = 0; n < 2 * kKeys; ++n) {
        input += row(n) + '\n';
        expected += row(n) + ',' + row(n % kKeys) + '\n' + row(n) + ',' + row(n % kKeys + kKeys) + '\n';
      }
      Workspace workspace;
      workspace.write("in.csv", input);
      Request request = workspace.request(kSelfJoin);
      request.threads = 4;
      QVERIFY(workspace.engine.run(request, {}).has_value());
      QVERIFY(workspace.read("out.csv") == expected);
    }
  }

  void rowsWithLineBreaksJoinToDuplicates() {
    Workspace workspace;
    std::string text = "n,k\n";
    for (int n = 0; n < 200; ++n) text += "\"a\nb\nc\nd\",1\n";
    workspace.write("in.csv", text);
    Request request = workspace.request(kSelfJoin);
    request.chunkBytes = 4096;
    QCOMPARE(workspace.engine.run(request, {}).value().outputs[0].rowCount, 40'000U);
  }

  void repeatedLongCellLeavesInSmallPieces() {
    Workspace workspace;
    workspace.write("in.csv", numberedRows(200, "1") + std::string(1 << 20, 'x') + ",1\n");
    std::size_t largest = 0;
    QVERIFY(workspace.engine
                .print(workspace.request(kSelfJoin), 1, TextFormat::Csv,
                       [&](std::string_view text) { largest = std::max(largest, text.size()); })
                .has_value());
    QCOMPARE_LT(largest, 16U << 20U);
  }

  void errorPastThePreviewIsNeverReported() {
    Workspace workspace;
    workspace.write("in.csv", numberedRows(200) + "200,\n" + numberedRows(200).substr(4));
    Request request = workspace.request(kTwoOutputs);
    request.chunkBytes = 512;
    request.threads = 4;
    for (int round = 0; round < 50; ++round)
      QVERIFY(workspace.engine.preview(request, 2, 5).value().diagnostics.empty());
  }

  void rowOfNullsSurvivesWriting() {
    Workspace workspace;
    workspace.write("in.csv", "n,k\n1,2\nNA,NA\n");
    QVERIFY(workspace.engine
                .run(workspace.request(std::string(kSelfJoin) +
                                       "    - {type: WriteToCsv, input: In, config: {path: copy.csv}}\n"),
                     {})
                .has_value());
    workspace.write("in.csv", workspace.read("copy.csv"));
    QCOMPARE(workspace.rows(workspace.request(kSelfJoin), "In"),
             "{\"n\":1,\"k\":2}\n{\"n\":null,\"k\":null}\n");
  }

  void outputThatBecomesAFolderReplacesNothing() {
    Workspace workspace;
    workspace.write("in.csv", numberedRows(3));
    workspace.write("out.csv", "old");
    const Request request =
        workspace.request(std::string(kSelfJoin) +
                          "    - {type: WriteToCsv, input: Pairs, config: {path: q}}\n"
                          "    - {type: WriteToCsv, input: Pairs, config: {path: q/r}}\n");
    QCOMPARE(workspace.engine.run(request, {}).error().front().code, "unwritable-file");
    QCOMPARE(workspace.read("out.csv"), "old");
  }

  void outputFollowsALinkToAFileThatIsNotThereYet() {
    Workspace workspace;
    workspace.write("in.csv", numberedRows(2));
    std::filesystem::create_symlink("latest.csv", workspace.path("copy.csv"));
    std::filesystem::create_symlink("runs/first.csv", workspace.path("latest.csv"));
    QVERIFY(workspace.engine.run(workspace.request(kTwoOutputs), {}).has_value());
    QCOMPARE(workspace.read("runs/first.csv"), numberedRows(2));
    QVERIFY(std::filesystem::is_symlink(workspace.path("copy.csv")));
  }

  void countsEachStepThatCanRun() {
    Workspace workspace;
    workspace.write("in.csv", numberedRows(3, "same"));
    const Request request =
        workspace.request(std::string(kSelfJoin) + "    - {type: Filter, input: In, config: {keep: nope}}\n");
    const std::vector<std::optional<std::uint64_t>> expected{3, 9, 9, std::nullopt};
    QVERIFY(workspace.engine.countRows(request).value().rows == expected);
  }

  void keepsSpellingInCsvButWritesNullAsEmpty() {
    Workspace workspace;
    workspace.write("in.csv", "n,k\n1.50,7\nNA,8\n");
    QVERIFY(workspace.engine.run(workspace.request(kSelfJoin), {}).has_value());
    QCOMPARE(workspace.read("out.csv"), "n,k,n0,k0\n1.50,7,1.50,7\n,8,,8\n");
  }
};

QTEST_APPLESS_MAIN(RunsTest)
#include "runs_test.moc"
