#include <QMessageBox>
#include <QProcess>
#include <QPushButton>
#include <QSettings>
#include <QSplitter>
#include <QTimer>

#include "core/base/files.hpp"
#include "tests/ui/editor_driver.hpp"
#include "ui/document/text.hpp"
#include "ui/shell/examples.hpp"
#include "ui/shell/recent_files.hpp"
#include "ui/shell/recovery.hpp"
#include "ui/shell/window_memory.hpp"
#include "ui/theme/theme.hpp"

namespace tenon::ui {
namespace {

QByteArray pipelineNamed(const QByteArray& step) {
  return "pipeline:\n  transforms:\n  - {type: Create, name: " + step + ", config: {elements: [1]}}\n";
}

void openAndRename(EditorDriver& editor) {
  editor.write("p.yaml", pipelineNamed("First"));
  editor.drop({"p.yaml"});
  editor.replaceText("inspector.name", "Mine");
  editor.press(Qt::Key_Return);
}

QStringList recoveryFiles(const QString& pattern = "*.work") {
  return QDir(recoveryFolder()).entryList({pattern}, QDir::Files);
}

/// Gives one answer to every question, whenever it comes.
struct Answerer {
  explicit Answerer(QMessageBox::StandardButton answer) : button(answer) {
    QObject::connect(&timer, &QTimer::timeout, &timer, [this] {
      const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
      if (box == nullptr) return;
      ++questions;
      QTest::mouseClick(box->button(button), Qt::LeftButton);
    });
    timer.start(5);
  }

  QMessageBox::StandardButton button;
  int questions = 0;
  QTimer timer;
};

/// The real program, with the unsaved work that adding a data file makes.
struct OtherEditor {
  explicit OtherEditor(const QStringList& files) { process.start(TENON_BIN_DIR "/tenon-editor", files); }
  bool keptItsWork() const {
    return QTest::qWaitFor([] { return !recoveryFiles().isEmpty(); }, 60'000);
  }
  bool kill() {
    process.kill();
    return process.waitForFinished() && process.exitStatus() == QProcess::CrashExit;
  }

  QProcess process;
};

}  // namespace

class KeepingTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void cleanup() {
    QSettings().clear();
    QDir(recoveryFolder()).removeRecursively();
  }

  void offersBackANeverSavedPipelineAfterAKill() {
    EditorDriver editor;
    OtherEditor other({editor.write("teas.csv", "tea\nassam\n")});
    QVERIFY(other.keptItsWork());
    for (const QString& path : {recoveryFolder(), recoveryFolder() + '/' + recoveryFiles().first()})
      QVERIFY(!QFile::permissions(path).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
    {
      Recovery recovery(editor.window);
      Answerer answerer(QMessageBox::Cancel);
      recovery.offerAbandonedWork();
      QCOMPARE(answerer.questions, 0);  // Its editor still runs.

      QVERIFY(other.kill());
      recovery.offerAbandonedWork();
      QCOMPARE(answerer.questions, 1);
      QCOMPARE(editor.text(), "");

      answerer.button = QMessageBox::Open;
      recovery.offerAbandonedWork();
      editor.settle();
      QCOMPARE(editor.gridColumn("tea"), QStringList{"assam"});
      QVERIFY(editor.window.isWindowModified());
      QCOMPARE(recoveryFiles().size(), 1);  // Now this window's.
      answerer.button = QMessageBox::Discard;
      QVERIFY(editor.window.close());
    }
    QCOMPARE(recoveryFiles("*"), QStringList());
  }

  void offersBackTheWorkOfAWindowThatNeverClosed() {
    EditorDriver lost;
    {
      const Recovery recovery(lost.window);
      openAndRename(lost);
    }
    EditorDriver next;
    Recovery recovery(next.window);
    const Answerer answerer(QMessageBox::Open);
    recovery.offerAbandonedWork();
    QVERIFY(next.text().contains("Mine"));
  }

  void restoredWorkDoesNotOverwriteANewerFile() {
    EditorDriver editor;
    OtherEditor other(
        {editor.write("p.yaml", pipelineNamed("First")), editor.write("teas.csv", "tea\nassam\n")});
    QVERIFY(other.keptItsWork() && other.kill());
    editor.write("p.yaml", pipelineNamed("Theirs"));
    Recovery recovery(editor.window);
    editor.whenAskedPress(QMessageBox::Open);
    recovery.offerAbandonedWork();
    QVERIFY(editor.text().contains("First") && editor.text().contains("teas.csv"));
    QVERIFY(!editor.window.document().save(editor.window.document().path()));
    QCOMPARE(editor.read("p.yaml"), pipelineNamed("Theirs"));
  }

  void discardedOrSavedWorkLeavesNoRecord() {
    EditorDriver editor;
    OtherEditor other({editor.write("teas.csv", "tea\nassam\n")});
    QVERIFY(other.keptItsWork() && other.kill());
    Recovery recovery(editor.window);
    editor.whenAskedPress(QMessageBox::Discard);
    recovery.offerAbandonedWork();
    QCOMPARE(recoveryFiles("*"), QStringList());

    editor.settle();
    openAndRename(editor);
    QTRY_COMPARE(recoveryFiles().size(), 1);
    editor.press(Qt::Key_S, Qt::ControlModifier);
    QTRY_COMPARE(recoveryFiles("*"), QStringList());
  }

  void removesWhatAKilledEditorLeftWithoutAsking() {
    EditorDriver lost;
    {
      const Recovery recovery(lost.window);
      openAndRename(lost);
    }
    lost.write("p.yaml", lost.text().toUtf8());  // As if killed right after saving.
    QVERIFY(writeFile(toPath(recoveryFolder() + "/unwritten.work.lock"), ""));
    QCOMPARE(recoveryFiles("*").size(), 3);
    EditorDriver next;
    const Answerer answerer(QMessageBox::Open);
    Recovery(next.window).offerAbandonedWork();
    QCOMPARE(answerer.questions, 0);
    QCOMPARE(recoveryFiles("*"), QStringList());
  }

  void passesOverADamagedRecord() {
    EditorDriver editor;
    QVERIFY(writeFile(toPath(recoveryFolder() + "/damaged.work"), "\x7f\xff\xff\xfe half"));
    const Answerer answerer(QMessageBox::Open);
    Recovery(editor.window).offerAbandonedWork();
    QCOMPARE(answerer.questions, 0);
  }

  void reloadsHoweverTheFileIsChanged() {
    EditorDriver editor;
    editor.write("p.yaml", pipelineNamed("First"));
    editor.drop({"p.yaml"});
    editor.write("p.yaml", pipelineNamed("InPlace"));
    QTRY_COMPARE(editor.text(), pipelineNamed("InPlace"));
    for (const char* name : {"Renamed", "RenamedAgain"}) {
      QVERIFY(writeFile(toPath(editor.path("p.yaml")), pipelineNamed(name).toStdString()));
      QTRY_COMPARE(editor.text(), pipelineNamed(name));
      QVERIFY(!editor.window.isWindowModified());
    }
    QVERIFY(QDir(editor.path("")).removeRecursively());
    QTRY_VERIFY(editor.window.isWindowModified());
    QVERIFY(writeFile(toPath(editor.path("p.yaml")), pipelineNamed("Back").toStdString()));
    QTRY_COMPARE(editor.text(), pipelineNamed("Back"));
    QVERIFY(!editor.window.isWindowModified());

    editor.press(Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(editor.text(), pipelineNamed("RenamedAgain"));
    QVERIFY(editor.window.isWindowModified());
  }

  void asksBeforeReloadingOverEdits() {
    EditorDriver editor;
    openAndRename(editor);
    Answerer answerer(QMessageBox::Cancel);
    editor.write("p.yaml", pipelineNamed("Theirs"));
    QTRY_COMPARE(answerer.questions, 1);
    QVERIFY(editor.text().contains("Mine"));

    answerer.button = QMessageBox::Open;
    editor.write("p.yaml", pipelineNamed("TheirsAgain"));
    QTRY_COMPARE(editor.text(), pipelineNamed("TheirsAgain"));
    editor.window.document().undoStack().undo();
    QVERIFY(editor.text().contains("Mine"));
  }

  void typingThatNeverPausedCountsAsAnEdit() {
    EditorDriver editor;
    editor.write("p.yaml", pipelineNamed("First"));
    editor.drop({"p.yaml"});
    editor.press(Qt::Key_3, Qt::ControlModifier);
    QWidget& code = editor.find("source.text");
    const Answerer answerer(QMessageBox::Cancel);
    QTimer typist;
    connect(&typist, &QTimer::timeout, &code, [&] { QTest::keyClick(&code, '#'); });
    QTest::keyClicks(&code, "#mine");
    typist.start(10);
    editor.write("p.yaml", pipelineNamed("Theirs"));
    QTRY_COMPARE(answerer.questions, 1);
    QVERIFY(editor.text().contains("#mine"));
  }

  void savingTakesTypingThatHasNotPaused() {
    EditorDriver editor;
    editor.write("p.yaml", pipelineNamed("First"));
    editor.drop({"p.yaml"});
    editor.press(Qt::Key_3, Qt::ControlModifier);
    QTest::keyClicks(&editor.find("source.text"), "#mine");
    QVERIFY(editor.window.files().save());
    QVERIFY(editor.read("p.yaml").contains("#mine"));
  }

  void savingSparesAReadOnlyFile() {
    EditorDriver editor;
    openAndRename(editor);
    QVERIFY(QFile::setPermissions(editor.path("p.yaml"), QFile::ReadOwner));
    if (QFileInfo(editor.path("p.yaml")).isWritable()) QSKIP("This user may write to any file.");
    QVERIFY(!editor.window.document().save(editor.window.document().path()));
    QCOMPARE(editor.read("p.yaml"), pipelineNamed("First"));
  }

  void asksBeforeSavingOverAnotherProgramsChanges() {
    EditorDriver editor;
    openAndRename(editor);
    editor.write("p.yaml", pipelineNamed("Theirs"));
    editor.whenAskedPress(QMessageBox::Cancel);
    QVERIFY(!editor.window.files().save());
    QCOMPARE(editor.read("p.yaml"), pipelineNamed("Theirs"));
    editor.whenAskedPress(QMessageBox::Discard);
    QVERIFY(editor.window.files().save());
    QVERIFY(editor.read("p.yaml").contains("Mine"));
  }

  void savingKeepsALinkAndThePermissions() {
    EditorDriver editor;
    const QString real = editor.write("real.yaml", "");
    QVERIFY(QFile::setPermissions(real, QFile::ReadOwner | QFile::WriteOwner) &&
            QFile::link(real, editor.path("p.yaml")));
    openAndRename(editor);
    editor.press(Qt::Key_S, Qt::ControlModifier);
    QVERIFY(editor.read("real.yaml").contains("Mine"));
    QVERIFY(!QFile::permissions(real).testFlag(QFile::ReadOther));
  }

  void everyRouteAsksBeforeDroppingEdits() {
    EditorDriver editor;
    new RecentFiles(editor.window);
    openAndRename(editor);
    const Answerer answerer(QMessageBox::Cancel);
    for (const char* action : {"newAction", "exampleAction", "quitAction"})
      editor.find<QAction>(action).trigger();
    editor.drop({"p.yaml"});
    QTRY_COMPARE(answerer.questions, 4);
    Q_EMIT editor.find<QMenu>("fileMenu").aboutToShow();
    editor.find<QMenu>("recentMenu").actions().constFirst()->trigger();
    QTRY_COMPARE(answerer.questions, 5);
    QVERIFY(editor.window.isVisible() && editor.text().contains("Mine"));
  }

  void theEmptyCanvasOffersRecentFilesThatStillExist() {
    EditorDriver editor;
    new RecentFiles(editor.window);
    for (const char* file : {"a&b.yaml", "older.yaml", "a&b.yaml", "gone.yaml"}) {
      editor.write(file, pipelineNamed("First"));
      editor.drop({file});
    }
    editor.press(Qt::Key_N, Qt::ControlModifier);
    QVERIFY(QFile::remove(editor.path("gone.yaml")));
    editor.press(Qt::Key_N, Qt::ControlModifier);
    QCOMPARE(editor.find("empty.recent").findChildren<QAbstractButton*>().size(), 2);
    editor.click("empty.recent.0");
    QTRY_COMPARE(editor.window.document().displayName(), "a&b.yaml");
  }

  void remembersTheArrangementAndTheTheme() {
    EditorDriver editor;
    const QColor light = color(Role::Canvas);
    editor.find<QAction>("darkThemeAction").trigger();
    editor.find<QSplitter>("dockSplitter").setSizes({1000, 1000});
    rememberArrangement(editor.window);
    editor.find<QAction>("systemThemeAction").trigger();

    MainWindow next;
    restoreArrangement(next);
    QCOMPARE_NE(color(Role::Canvas), light);
    chooseTheme(ThemeChoice::System);
    next.show();
    QCOMPARE(next.height(), editor.window.height());
    QTRY_COMPARE(next.findChild<QSplitter*>("dockSplitter")->sizes(),
                 editor.find<QSplitter>("dockSplitter").sizes());
  }

  void aCopyOfAnExampleRunsAndKeepsItsEdits() {
    const EditorDriver editor;
    const auto copy = [&] {
      return ownCopyOfExample(TENON_SOURCE_DIR "/resources/examples/shop/pipeline.yaml",
                              toPath(editor.path("own")));
    };
    QCOMPARE(editor.runCommandLine({"run", pathToQt(copy().value())}).code, 0);
    editor.write("own/shop/pipeline.yaml", "# edited");
    QVERIFY(readFile(copy().value()).value() == "# edited");
  }

  void speaksTheSystemsLanguageOrElseEnglish() {
    for (const auto& [language, words] :
         {std::pair("zh_CN", "编辑并运行"), std::pair("de_DE", "Edits and runs")}) {
      QProcess process;
      process.setEnvironment({"LANG=C.UTF-8", QString("LANGUAGE=") + language});
      process.start(TENON_BIN_DIR "/tenon-editor", {"--help"});
      QVERIFY(process.waitForFinished());
      QVERIFY(process.readAll().contains(words));
    }
  }

  void answersWithoutADisplay_data() {
    QTest::addColumn<QStringList>("arguments");
    QTest::addColumn<int>("status");
    QTest::addColumn<QByteArray>("words");
    QTest::newRow("help") << QStringList{"--help"} << 0 << QByteArray("DATA_FILE");
    QTest::newRow("version") << QStringList{"--version"} << 0 << QByteArray("tenon-editor 0.");
    QTest::newRow("window") << QStringList() << 1 << QByteArray("cannot open a display");
  }

  void answersWithoutADisplay() {
    QFETCH(const QStringList, arguments);
    QFETCH(const int, status);
    QFETCH(const QByteArray, words);
    QProcess process;
    process.setEnvironment({"LANG=C.UTF-8"});
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(TENON_BIN_DIR "/tenon-editor", arguments);
    QVERIFY(process.waitForFinished());
    QCOMPARE(process.exitCode(), status);
    QVERIFY(process.readAll().contains(words));
  }
};

const bool kKeepingTestAdded = addTopic<KeepingTest>();

}  // namespace tenon::ui

#include "keeping_test.moc"
