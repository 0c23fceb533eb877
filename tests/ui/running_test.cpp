#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSemaphore>
#include <QSignalSpy>

#include "tests/ui/editor_driver.hpp"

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
