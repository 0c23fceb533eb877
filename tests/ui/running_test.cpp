#include <QAction>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSemaphore>
#include <QSignalSpy>

#include "tests/ui/editor_driver.hpp"
#include "ui/jobs/memory_setting.hpp"

namespace tenon::ui {

class RunningTest : public QObject {
  Q_OBJECT

  /// Every row of a file meets every row of it, twice over: a run that cannot end before it is cancelled.
  static void openEndlessJoin(EditorDriver& editor) {
    editor.write("same.csv", "k\n" + QByteArray("1\n").repeated(20'000));
    editor.write("out.csv", "old\n");
    editor.write("endless.yaml", R"(pipeline:
  transforms:
    - {type: ReadFromCsv, name: Same, config: {path: same.csv}}
    - {type: Join, name: All, input: {a: Same, b: Same, c: Same}, config: {equalities: k}}
    - {type: Combine, name: Sum, input: All, config: {group_by: [], combine: {k: sum}}}
    - {type: WriteToCsv, input: Sum, config: {path: out.csv}}
)");
    editor.window.files().open({editor.path("endless.yaml")});
  }

 private Q_SLOTS:
  void runWritesOutputsAndShowsTheLog() {
    EditorDriver editor;
    editor.write("n.csv", "n\n41\n42\n");
    editor.drop({"n.csv"});
    editor.addFromPalette("LogForTesting");
    editor.addFromPalette("WriteToCsv");
    QVERIFY(!QFile::exists(editor.path("output.csv")));
    editor.click("runButton");
    editor.settle();
    QCOMPARE(editor.read("output.csv"), "n\n41\n42\n");
    QVERIFY(editor.find<QLabel>("results.outputs").text().contains("wrote 2 rows"));
    QVERIFY(editor.find<QPlainTextEdit>("results.log").toPlainText().contains("42"));
  }

  void typingReplacesANewWritersFileName() {
    EditorDriver editor;
    editor.write("n.csv", "n\n41\n");
    editor.drop({"n.csv"});
    editor.addFromPalette("WriteToCsv");
    editor.type("mine.csv");
    editor.click("runButton");
    editor.settle();
    QCOMPARE(editor.read("mine.csv"), "n\n41\n");
  }

  void cancelLeavesTheOldOutput() {
    EditorDriver editor;
    openEndlessJoin(editor);
    QSignalSpy changes(&editor.window.runner(), &Runner::stateChanged);
    editor.click("runButton");
    QCOMPARE(editor.find<QPushButton>("runButton").text(), "Cancel");
    editor.click("runButton");
    QVERIFY(changes.wait());
    QCOMPARE(editor.window.runner().record().state, RunRecord::State::Cancelled);
    QCOMPARE(editor.find<QPushButton>("runButton").text(), "Run");
    QCOMPARE(editor.read("out.csv"), "old\n");
  }

  void theMemorySettingReachesARun() {
    EditorDriver editor;
    QByteArray keys = "k\n";
    for (int key = 0; key < 300'000; ++key) keys += QByteArray::number(key) + '\n';
    editor.write("keys.csv", keys);
    editor.write("p.yaml", R"(pipeline:
  transforms:
    - {type: ReadFromCsv, name: Keys, config: {path: keys.csv}}
    - {type: Join, name: Same, input: {a: Keys, b: Keys}, config: {equalities: k, fields: {a: [k], b: []}}}
    - {type: WriteToCsv, input: Same, config: {path: out.csv}}
)");
    editor.window.files().open({editor.path("p.yaml")});
    editor.find<QAction>("memoryAction").trigger();
    editor.replaceText("memory.limit", "15");
    QVERIFY(!editor.find("memory.apply").isEnabled());
    editor.replaceText("memory.limit", "16");
    editor.replaceText("memory.folder", editor.path("missing"));
    QVERIFY(!editor.find("memory.apply").isEnabled());
    editor.replaceText("memory.folder", editor.path(""));
    editor.click("memory.apply");
    editor.settle();
    editor.click("runButton");
    editor.settle();
    setMemorySetting({});
    const QByteArray rows = editor.read("out.csv");
    QCOMPARE(rows.size(), keys.size());
    QVERIFY(rows != keys);  // They come by partition.
  }

  void onlyTheNewestJobLands() {
    QSemaphore started;
    QSemaphore superseded;
    QSemaphore delivered;
    QStringList landed;
    JobSlot slot;
    slot.start([&](const Job& job) {
      started.release();
      superseded.acquire();
      job.deliver([&] { landed.append("old"); });
      if (job.stop().stop_requested()) delivered.release();
    });
    started.acquire();
    slot.start([&](const Job& job) { job.deliver([&] { landed.append("new"); }); });
    superseded.release();
    QVERIFY(delivered.tryAcquire(1, 10'000));
    QVERIFY(QSignalSpy(&slot, &JobSlot::busyChanged).wait());
    QApplication::processEvents();
    QCOMPARE(landed, QStringList{"new"});
  }
};

const bool kRunningTestAdded = addTopic<RunningTest>();

}  // namespace tenon::ui

#include "running_test.moc"
