#include <QAction>
#include <QClipboard>
#include <QLabel>
#include <QListWidget>
#include <QMessageBox>
#include <QScrollBar>
#include <QSignalSpy>
#include <QTextBlock>
#include <random>

#include "tests/ui/editor_driver.hpp"
#include "ui/source/code_edit.hpp"

namespace tenon::ui {

class SourceTest : public QObject {
  Q_OBJECT

  static QByteArray pipeline() {
    return "pipeline:\n"
           "  transforms:\n"
           "    - type: Create\n"
           "      name: Rows\n"
           "      config:\n"
           "        elements: [{amount: 1}, {amount: 5}, {amount: 30}]\n"
           "    - type: Filter\n"
           "      name: Large\n"
           "      input: Rows\n"
           "      config:\n"
           "        language: python\n"
           "        keep: amount > 2\n";
  }

  static CodeEdit& openInSplit(EditorDriver& editor, const QByteArray& bytes) {
    editor.write("p.yaml", bytes);
    editor.drop({"p.yaml"});
    editor.press(Qt::Key_2, Qt::ControlModifier);
    return editor.find<CodeEdit>("source.text");
  }

  static void clickAfter(EditorDriver& editor, const QString& words) {
    auto& code = editor.find<CodeEdit>("source.text");
    QTextCursor place = code.document()->find(words, 0, QTextDocument::FindCaseSensitively);
    QVERIFY2(!place.isNull(), qPrintable(words));
    place.clearSelection();
    code.verticalScrollBar()->setValue(place.blockNumber() - 3);
    QTest::mouseClick(code.viewport(), Qt::LeftButton, {}, code.cursorRect(place).center());
    editor.settle();
  }

  static QByteArray bytesOf(EditorDriver& editor) {
    return QByteArray::fromStdString(editor.window.document().graph().text);
  }

  /// No event loop runs between these keys, so the pause cannot end.
  static void typeWithoutPause(CodeEdit& code, const QString& keys) { QTest::keyClicks(&code, keys); }

  static void awaitPause(EditorDriver& editor) {
    QTRY_COMPARE(editor.window.document().graph().text, editor.find<CodeEdit>("source.text").bytes());
    editor.settle();
  }

 private Q_SLOTS:
  void theErrorBarLeavesTheCursorInSight() {
    EditorDriver editor;
    CodeEdit& text = openInSplit(editor, pipeline() + QByteArray("# more\n").repeated(80));
    text.setFocus();
    editor.press(Qt::Key_End, Qt::ControlModifier);
    const int height = text.height();
    editor.type("x: 'a");
    QTRY_VERIFY(text.height() < height);
    QVERIFY(text.viewport()->rect().contains(text.cursorRect()));
  }

  void theSwitchShowsItsPanels() {
    EditorDriver editor;
    editor.openExample("shop");
    for (const auto& [name, canvas, yaml] :
         {std::tuple("split", true, true), {"yaml", false, true}, {"canvas", true, false}}) {
      editor.click(QString("toolBar.%1ViewAction").arg(name));
      editor.settle();
      QCOMPARE(editor.canvas().isVisible(), canvas);
      QCOMPARE(editor.find("source").isVisible(), yaml);
      QCOMPARE(editor.window.size(), QSize(1280, 720));
    }
    QVERIFY(!editor.window.document().isModified());
  }

  void aCanvasCommandBringsTheCanvasIntoSight() {
    EditorDriver editor;
    openInSplit(editor, pipeline());
    editor.press(Qt::Key_3, Qt::ControlModifier);
    editor.press(Qt::Key_K, Qt::ControlModifier);
    editor.type("Log");
    editor.press(Qt::Key_Return);
    QVERIFY(editor.canvas().isVisible());
    QVERIFY(editor.find<CodeEdit>("source.text").toPlainText().contains("type: LogForTesting"));
  }

  void changesOnlyTheBytesTyped_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QByteArray>("ending");
    const QByteArray lf = "\n";
    QTest::newRow("CRLF") << pipeline().replace("\n", "\r\n") << QByteArray("\r\n");
    QTest::newRow("CR") << pipeline().replace("\n", "\r") << QByteArray("\r");
    QTest::newRow("mixed endings") << pipeline().replace(":\n", ":\r\n") << lf;
    QTest::newRow("byte order mark") << "\xEF\xBB\xBF" + pipeline() << lf;
    QTest::newRow("no final newline") << pipeline().replace("\n", "\r\n").chopped(2) << QByteArray("\r\n");
    QTest::newRow("tabs and spaces") << "#\ta\u00A0b \u3000 \n" + pipeline() + "  \n\n" << lf;
    QTest::newRow("separators") << "# a\u2028# b\u2029# c\xC2\x85# d\uFDD0\uFFFC\uFEFF\n" + pipeline() << lf;
    QTest::newRow("emoji") << "# 键值 \U0001F469\u200D\U0001F52C e\u0301\n" + pipeline() << lf;
    QTest::newRow("invalid UTF-8") << "# \xFF \xE4\xB8 \xED\xA0\x80 \xC0\x80 \x01\n" + pipeline() +
                                          "# \xF0\x9F"
                                   << lf;
  }

  void changesOnlyTheBytesTyped() {
    QFETCH(const QByteArray, bytes);
    QFETCH(const QByteArray, ending);
    EditorDriver editor;
    openInSplit(editor, bytes);
    editor.press(Qt::Key_S, Qt::ControlModifier);
    QCOMPARE(editor.read("p.yaml"), bytes);

    clickAfter(editor, "amount > 2");
    editor.type("0");
    editor.press(Qt::Key_Return);
    editor.type("#");
    editor.press(Qt::Key_S, Qt::ControlModifier);
    QCOMPARE(editor.read("p.yaml"), QByteArray(bytes).replace("> 2", "> 20" + ending + "        #"));
    while (editor.window.document().undoStack().canUndo()) editor.press(Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(bytesOf(editor), bytes);

    if (!editor.window.document().graph().parsed) return;
    clickAfter(editor, "name: La");
    editor.replaceText("inspector.keep", "amount");
    QCOMPARE(editor.find<CodeEdit>("source.text").bytes(),
             QByteArray(bytes).replace(" > 2", "").toStdString());
  }

  // The reference holds one piece of bytes for each character on show.
  void randomKeysAgreeWithAListOfPieces() {
    const QByteArrayList kinds{"a",      " ",      "\t", "\n",         "\r\n", "\u00A0",
                               "\u2028", "\u2029", "键", "\U0001F600", "\xFF"};
    for (unsigned seed = 0; seed < 20; ++seed) {
      std::mt19937 random(seed);
      QByteArrayList pieces;
      while (pieces.size() < 40) pieces.append(kinds[static_cast<qsizetype>(random() % kinds.size())]);
      ExactEdit edit;
      edit.showBytes(pieces.join().toStdString());
      QTest::keyClick(&edit, Qt::Key_Home, Qt::ControlModifier);
      for (qsizetype at = 0; at < pieces.size();) {
        const auto choice = random() % 4;
        if (choice == 0) {
          QTest::keyClick(&edit, 'x');
          pieces.insert(at++, "x");
        } else if (choice == 1) {
          QTest::keyClick(&edit, Qt::Key_Delete);
          pieces.removeAt(at);
        } else {
          QTest::keyClick(&edit, Qt::Key_Right);
          ++at;
        }
        QVERIFY2(edit.bytes() == pieces.join().toStdString(), qPrintable(QString("seed %1").arg(seed)));
      }
    }
  }

  void cutPasteIndentAndInputMethodsKeepTheirNeighbours() {
    EditorDriver editor;
    const QByteArray head = "# a\u00A0b\r\n# \xFF\n# c\r\n";
    CodeEdit& code = openInSplit(editor, head + pipeline());
    editor.press(Qt::Key_Home, Qt::ControlModifier);
    editor.press(Qt::Key_End, Qt::ShiftModifier);
    editor.press(Qt::Key_X, Qt::ControlModifier);
    QCOMPARE(QApplication::clipboard()->text(), "# a\u00A0b");
    editor.press(Qt::Key_V, Qt::ControlModifier);
    editor.press(Qt::Key_Down);
    QInputMethodEvent composing("jian", {});
    QApplication::sendEvent(&code, &composing);
    QInputMethodEvent chosen;
    chosen.setCommitString("键");
    QApplication::sendEvent(&code, &chosen);
    editor.press(Qt::Key_Down);
    editor.press(Qt::Key_Home, Qt::ControlModifier | Qt::ShiftModifier);
    editor.press(Qt::Key_Tab);
    awaitPause(editor);
    QCOMPARE(bytesOf(editor), "  # a\u00A0b\r\n  # \xFF键\n  # c\r\n" + pipeline());
  }

  void typingReachesTheCanvasAfterAPause() {
    EditorDriver editor;
    CodeEdit& code = openInSplit(editor, pipeline());
    clickAfter(editor, "amount > 2");
    typeWithoutPause(code, "0");
    QCOMPARE(bytesOf(editor), pipeline());
    awaitPause(editor);
    QCOMPARE(editor.gridColumn("amount"), QStringList{"30"});
  }

  void undoTakesBackPendingTypingAndThenCanvasEdits() {
    EditorDriver editor;
    CodeEdit& code = openInSplit(editor, pipeline());
    editor.replaceText("inspector.name", "Big");
    editor.press(Qt::Key_Return);
    const QByteArray renamed = pipeline().replace("Large", "Big");
    clickAfter(editor, "amount > 2");
    typeWithoutPause(code, "00");
    editor.press(Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(code.bytes(), renamed.toStdString());
    editor.press(Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(code.bytes(), pipeline().toStdString());
    QCOMPARE(code.textCursor().block().text(), "      name: Large");
    editor.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
    editor.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
    QCOMPARE(bytesOf(editor), QByteArray(renamed).replace("> 2", "> 200"));
  }

  void otherCommandsTakePendingTypingFirst() {
    EditorDriver editor;
    CodeEdit& code =
        openInSplit(editor, pipeline() + "    - {type: WriteToCsv, input: Large, config: {path: out.csv}}\n");
    clickAfter(editor, "amount > 2");
    typeWithoutPause(code, "9");
    QTest::mouseClick(&editor.find("toolBar.undoAction"), Qt::LeftButton);
    QVERIFY(!editor.window.document().isModified());
    QVERIFY(editor.window.document().undoStack().canRedo());

    typeWithoutPause(code, "0");
    editor.press(Qt::Key_R, Qt::ControlModifier);
    QCOMPARE(editor.read("out.csv"), "amount\n30\n");

    typeWithoutPause(code, "0");
    editor.drag(editor.centreOf("Rows"), editor.centreOf("Rows") + QPoint(0, 60));
    QVERIFY2(editor.text().contains("> 200\n") && editor.text().contains("layout"),
             qPrintable(editor.text()));

    editor.press(Qt::Key_S, Qt::ControlModifier);
    clickAfter(editor, "amount > 200");
    typeWithoutPause(code, "1");
    editor.whenAskedPress(QMessageBox::Save);
    QVERIFY(editor.window.close());
    QVERIFY(editor.read("p.yaml").contains("> 2001\n"));
  }

  void selectionIsSharedBothWays() {
    EditorDriver editor;
    openInSplit(editor, pipeline());
    const auto& code = editor.find<CodeEdit>("source.text");
    clickAfter(editor, "name: Ro");
    QVERIFY(editor.node("Rows").isSelected());
    QVERIFY(!editor.node("Large").isSelected());
    editor.clickNode("Large");
    QCOMPARE(code.textCursor().block().text(), "    - type: Filter");
  }

  void anEditElsewhereMarksItsLinesAndKeepsCursorAndScroll() {
    EditorDriver editor;
    const QByteArray padding = QByteArray("    # padding\n").repeated(60);
    CodeEdit& code = openInSplit(
        editor,
        pipeline().replace("    - type: Filter", padding + "    # here\n" + padding + "    - type: Filter"));
    clickAfter(editor, "name: Ro");
    clickAfter(editor, "# he");
    const int scroll = code.verticalScrollBar()->value();
    QVERIFY(scroll > 0);
    editor.replaceText("inspector.name", "Amounts");
    QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
    QStringList marked;
    for (const auto& mark : code.marks(CodeEdit::Layer::Changed))
      marked.append(mark.place.block().text().trimmed());
    QCOMPARE(marked, QStringList({"name: Amounts", "input: Amounts"}));
    QCOMPARE(code.textCursor().block().text().mid(code.textCursor().positionInBlock()), "re");
    QCOMPARE(code.verticalScrollBar()->value(), scroll);
    QTRY_VERIFY(code.marks(CodeEdit::Layer::Changed).empty());
  }

  void underlinesAProblemAndFixesIt() {
    EditorDriver editor;
    const QByteArray good = "# \U0001F600 键\r\n" + pipeline();
    CodeEdit& code = openInSplit(editor, QByteArray(good).replace("amount > 2", "amuont > 2"));
    QCOMPARE(code.marks(CodeEdit::Layer::Problems).size(), 1U);
    QCOMPARE(code.marks(CodeEdit::Layer::Problems).front().place.selectedText(), "amuont");
    editor.press(Qt::Key_F8);
    QTRY_COMPARE(code.textCursor().block().text().mid(code.textCursor().positionInBlock()), "amuont > 2");
    QVERIFY(editor.find<QLabel>("source.problem").text().contains("'amuont'"));
    editor.press(Qt::Key_Period, Qt::ControlModifier);
    QCOMPARE(bytesOf(editor), QByteArray(good).replace("amount > 2", "'amount > 2'"));
    QVERIFY(code.marks(CodeEdit::Layer::Problems).empty());
    QVERIFY(!editor.find("source.problem").isVisible());
  }

  void aFileThatDoesNotParseOpensAtItsError() {
    EditorDriver editor;
    editor.write("p.yaml", QByteArray("# padding\n").repeated(90) +
                               pipeline().replace("input: Rows", "input: Rows: x"));
    editor.drop({"p.yaml"});
    const auto& code = editor.find<CodeEdit>("source.text");
    QVERIFY(editor.find<QAction>("yamlViewAction").isChecked());
    QTRY_COMPARE(code.textCursor().block().text(), "      input: Rows: x");
    QVERIFY(code.viewport()->rect().contains(code.cursorRect()));
    QVERIFY(editor.find("source.problem").isVisible());
    editor.press(Qt::Key_End);
    for (int count = 0; count < 3; ++count) editor.press(Qt::Key_Backspace);
    awaitPause(editor);
    QCOMPARE(editor.gridColumn("amount"), QStringList({"5", "30"}));
  }

  void writesAStepByCompletion() {
    EditorDriver editor;
    openInSplit(editor, pipeline());
    editor.press(Qt::Key_End, Qt::ControlModifier);
    editor.type("    ");
    const auto complete = [&](std::initializer_list<const char*> starts) {
      for (const char* start : starts) {
        editor.type(start);
        QVERIFY2(editor.find("completions").isVisible(), start);
        editor.press(Qt::Key_Tab);
      }
    };
    complete({"- ty", "Fil"});
    editor.press(Qt::Key_Return);
    complete({"in", "La"});
    editor.press(Qt::Key_Return);
    complete({"co"});
    editor.type("{");
    awaitPause(editor);
    QVERIFY(!editor.window.document().graph().parsed);
    complete({"la", "py", ", ke", "am"});
    editor.type(" > 9}");
    awaitPause(editor);
    QCOMPARE(
        bytesOf(editor),
        pipeline() +
            "    - type: Filter\n      input: Large\n      config: {language: python, keep: amount > 9}");
    QCOMPARE(editor.gridColumn("amount"), QStringList{"30"});
  }

  void findsAndWraps() {
    EditorDriver editor;
    openInSplit(editor, pipeline());
    const auto& code = editor.find<CodeEdit>("source.text");
    editor.press(Qt::Key_Home, Qt::ControlModifier);
    editor.press(Qt::Key_F, Qt::ControlModifier);
    editor.type("rows");
    const auto& count = editor.find<QLabel>("source.find.count");
    QCOMPARE(count.text(), "1 of 2");
    editor.press(Qt::Key_Return, Qt::ShiftModifier);
    QCOMPARE(count.text(), "2 of 2");
    QCOMPARE(code.textCursor().block().text(), "      input: Rows");
    editor.type("z");
    QCOMPARE(count.text(), "No matches");
    editor.press(Qt::Key_Escape);
    QVERIFY(code.hasFocus());
  }

  void coloursKeysCommentsAndTexts() {
    EditorDriver editor;
    openInSplit(editor, "a: b#c # d\ne: |\n  f: 1\ng: ['#', 2]\n");
    const auto& code = editor.find<CodeEdit>("source.text");
    const auto colourAt = [&](int line, int column) {
      for (const auto& range : code.document()->findBlockByNumber(line).layout()->formats())
        if (range.start <= column && column < range.start + range.length)
          return range.format.foreground().color();
      return QColor();
    };
    QCOMPARE(colourAt(0, 0), color(Role::Accent));
    QCOMPARE(colourAt(0, 5), QColor());
    QCOMPARE(colourAt(0, 9), color(Role::Muted));
    QCOMPARE(colourAt(2, 2), color(Role::Matched));
    QCOMPARE(colourAt(3, 5), color(Role::Matched));
    QCOMPARE(colourAt(3, 9), color(Role::Warning));
  }
};

const bool kSourceTestAdded = addTopic<SourceTest>();

}  // namespace tenon::ui

#include "source_test.moc"
