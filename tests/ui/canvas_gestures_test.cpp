#include <QClipboard>
#include <QListWidget>
#include <QMimeData>
#include <QToolTip>
#include <QWindow>
#include <random>

#include "tests/ui/editor_driver.hpp"

namespace tenon::ui {

class CanvasGesturesTest : public QObject {
  Q_OBJECT

  static QPoint wireInto(EditorDriver& editor, const std::string& step, std::size_t slot = 0) {
    return editor.canvas().mapFromScene(editor.canvas().graphScene().wireInto({step, slot})->middle());
  }

  static void choose(EditorDriver& editor, const QString& search) {
    editor.type(search);
    editor.press(Qt::Key_Return);
  }

  static void dropFromPalette(EditorDriver& editor, const QString& title, QPoint at) {
    const QAbstractItemModel& steps = *editor.find<QListWidget>("palette.list").model();
    const std::unique_ptr<QMimeData> data(
        steps.mimeData(steps.match(steps.index(0, 0), Qt::DisplayRole, title)));
    editor.drop(*data, at);
  }

  static void gestureAtRandom(EditorDriver& editor, std::mt19937& random) {
    const GraphScene& scene = editor.canvas().graphScene();
    const auto oneOf = [&](const auto& items) { return items[random() % items.size()]; };
    const QRect room = editor.canvas().viewport()->rect() - (QMargins() + 4);  // Clear of the splitters.
    const auto somewhere = [&] {
      const QPoint anywhere(room.left() + static_cast<int>(random() % room.width()),
                            room.top() + static_cast<int>(random() % room.height()));
      if (scene.wires().empty()) return anywhere;
      const NodeItem& node = *oneOf(scene.shownNodes());
      const QPoint point = editor.canvas().mapFromScene(
          oneOf(std::array{node.outputPoint(), node.inputPoint(0), node.sceneBoundingRect().center(),
                           oneOf(scene.wires())->middle(), editor.canvas().mapToScene(anywhere)}));
      return room.contains(point) ? point : anywhere;
    };
    const QPoint from = somewhere();
    const QPoint to = somewhere();
    editor.canvas().setFocus();
    switch (random() % 8) {
      case 0:
        dropFromPalette(editor, oneOf(QStringList{"Filter", "Flatten", "Write CSV", "Read CSV"}), to);
        break;
      case 1:
        editor.press(oneOf(std::array{Qt::Key_C, Qt::Key_X, Qt::Key_V, Qt::Key_D, Qt::Key_K, Qt::Key_L,
                                      Qt::Key_Z, Qt::Key_Up}),
                     Qt::ControlModifier);
        break;
      case 2:
        editor.press(oneOf(
            std::array{Qt::Key_Delete, Qt::Key_C, Qt::Key_I, Qt::Key_W, Qt::Key_O, Qt::Key_F, Qt::Key_Left}));
        break;
      case 3: editor.drag(to, to); break;
      default: editor.drag(from, to);
    }
    for (int question = 0; question < 2 && QApplication::activePopupWidget() != nullptr; ++question) {
      for (auto down = random() % 4; down > 0; --down) editor.press(Qt::Key_Down);
      editor.press(Qt::Key_Return);
    }
    if (QApplication::activePopupWidget() != nullptr) editor.press(Qt::Key_Escape);
  }

 private Q_SLOTS:
  void quickAddWiresTheNewStepIn() {
    EditorDriver editor;
    editor.openExample("shop");
    editor.clickNode("Products");
    editor.press(Qt::Key_K, Qt::ControlModifier);
    choose(editor, "group by");
    QCOMPARE(editor.inputsOf("Totals"), QStringList{"Products"});

    editor.drag(editor.outputOf("Orders"), editor.outputOf("Orders") + QPoint(60, -20));
    QVERIFY(editor.find<QListWidget>("quickAdd.list").findItems("Read CSV", Qt::MatchExactly).isEmpty());
    choose(editor, "vlookup");
    QCOMPARE(editor.inputsOf("Joined"), QStringList{"Orders"});

    editor.clickNode("Sales");
    QTest::mouseDClick(editor.window.windowHandle(), Qt::LeftButton, {},
                       editor.canvas().viewport()->mapTo(&editor.window, QPoint(400, 20)));
    choose(editor, "union");
    QCOMPARE(editor.inputsOf("Stacked"), QStringList{"Sales"});
    QCOMPARE(editor.window.document().undoStack().count(), 3);
  }

  void aFreeInputAsksForAStepToFeedIt() {
    EditorDriver editor;
    editor.openExample("shop");
    editor.drag(editor.inputOf("Order details", std::nullopt),
                editor.centreOf("Order details") + QPoint(0, 110));
    choose(editor, "csv");
    QCOMPARE(editor.inputsOf("Order details").last(), "Source");
    QCOMPARE(editor.node("Source").face().badge, "pencil");
    QCOMPARE(editor.node("Source").face().statusRole, Role::Accent);
  }

  void aStepDroppedOnAWireGoesBetweenItsEnds() {
    EditorDriver editor;
    editor.openExample("shop");
    dropFromPalette(editor, "Log rows", wireInto(editor, "Order details", 0));
    QCOMPARE(editor.inputsOf("Log"), QStringList{"Orders"});
    QVERIFY(editor.text().contains("orders: Log"));
    for (const auto& [left, right] :
         {std::pair{"Orders", "Log"}, {"Log", "Order details"}, {"Order details", "Sales"}})
      QCOMPARE_GT(editor.node(right).x(), editor.node(left).sceneBoundingRect().right());
    editor.press(Qt::Key_F);

    dropFromPalette(editor, "Filter", {400, 30});
    QCOMPARE(editor.inputsOf("Filtered"), QStringList());
    editor.drag(editor.centreOf("Filtered"), wireInto(editor, "Save sales"));
    QCOMPARE(editor.inputsOf("Filtered"), QStringList{"Sales"});
    QCOMPARE(editor.inputsOf("Save sales"), QStringList{"Filtered"});

    editor.drag(editor.centreOf("Sales"), wireInto(editor, "Save units"));
    QCOMPARE(editor.inputsOf("Save units"), QStringList{"Units by category"});
  }

  void movesAndDeletesWires() {
    EditorDriver editor;
    editor.openExample("shop");
    editor.drag(editor.inputOf("Save sales", 0), editor.centreOf("Save units"));
    QCOMPARE(editor.inputsOf("Save units"), QStringList{"Sales"});
    QCOMPARE(editor.inputsOf("Save sales"), QStringList());
    editor.drag(editor.inputOf("Save units", 0), {300, 10});
    QCOMPARE(editor.inputsOf("Save units"), QStringList());
    editor.drag(wireInto(editor, "Save for review"), wireInto(editor, "Save for review"));
    editor.press(Qt::Key_Delete);
    QCOMPARE(editor.inputsOf("Save for review"), QStringList());
    QCOMPARE(editor.window.document().undoStack().count(), 3);
  }

  void aJoinKeepsASocketForTheInputThatItLost() {
    EditorDriver editor;
    editor.openExample("shop");
    editor.clickNode("Products");
    editor.press(Qt::Key_C, Qt::ControlModifier);
    editor.press(Qt::Key_Delete);
    QCOMPARE(editor.node("Order details").face().inputs[2], NodeFace::Port(2, "C", false));
    editor.press(Qt::Key_V, Qt::ControlModifier);
    editor.press(Qt::Key_F);
    editor.drag(editor.outputOf("Products"), editor.centreOf("Order details"));
    QCOMPARE(editor.inputsOf("Order details"), QStringList({"Orders", "Lines", "Products", "Customers"}));
    QCOMPARE(editor.node("Order details").face().status, "631 rows");
  }

  void copiesCutsPastesAndDuplicates() {
    EditorDriver editor;
    editor.openExample("shop");
    editor.clickNode("Sales");
    editor.press(Qt::Key_Right, Qt::ShiftModifier);
    editor.press(Qt::Key_D, Qt::ControlModifier);
    const StepNames copies = editor.window.document().selection();
    QCOMPARE(copies.size(), 2U);
    QCOMPARE(editor.inputsOf(copies[0]), QStringList{"Order details"});
    QCOMPARE(editor.inputsOf(copies[1]).first().toStdString(), copies[0]);
    for (const NodeItem* other : editor.canvas().graphScene().shownNodes())
      QCOMPARE(other->collidesWithItem(&editor.node(copies[0])), other->name() == copies[0]);

    editor.press(Qt::Key_X, Qt::ControlModifier);
    QVERIFY(editor.window.document().step(copies[0]) == nullptr);
    QVERIFY(QApplication::clipboard()->text().contains("type: WriteToCsv"));
    editor.press(Qt::Key_V, Qt::ControlModifier);
    QCOMPARE(editor.window.document().selection(), copies);
    QCOMPARE(editor.inputsOf(copies[1]).first().toStdString(), copies[0]);

    const QString before = editor.text();
    QApplication::clipboard()->setText("Dear all,");
    editor.press(Qt::Key_V, Qt::ControlModifier);
    QCOMPARE(editor.text(), before);
    QVERIFY(QToolTip::text().contains("not made of steps"));
  }

  void theKeysDoWhatDragsDo() {
    EditorDriver editor;
    editor.openExample("shop");
    const QPointF home = editor.node("Sales").pos();
    editor.clickNode("Save sales");
    editor.press(Qt::Key_Left);
    QCOMPARE(editor.window.document().currentStep(), "Sales");
    editor.press(Qt::Key_Up, Qt::ControlModifier);
    editor.press(Qt::Key_Up, Qt::ControlModifier);
    QCOMPARE(editor.node("Sales").pos(), home - QPointF(0, 32));
    QCOMPARE(editor.window.document().undoStack().count(), 1);
    editor.press(Qt::Key_L, Qt::ControlModifier);
    QCOMPARE(stepPositions(editor.window.document().graph()),
             automaticPositions(editor.window.document().graph()));

    editor.press(Qt::Key_W);
    editor.press(Qt::Key_W);
    editor.press(Qt::Key_K, Qt::ControlModifier);
    choose(editor, "print");
    QCOMPARE(editor.inputsOf("Save sales"), QStringList{"Log"});

    editor.clickNode("Orders");
    editor.press(Qt::Key_C);
    editor.press(Qt::Key_Return);
    editor.press(Qt::Key_Return);
    QCOMPARE(editor.inputsOf("Joined"), QStringList({"Orders", "Lines"}));

    dropFromPalette(editor, "Filter", {400, 20});
    editor.press(Qt::Key_I);
    editor.press(Qt::Key_Return);
    QCOMPARE(editor.inputsOf("Order details").first(), "Filtered");
  }

  void deletingOrEscapeEndsTheDragOfANode() {
    EditorDriver editor;
    editor.openExample("shop");
    QWidget* surface = editor.canvas().viewport();
    const QPointF home = editor.node("Sales").pos();
    for (const Qt::Key key : {Qt::Key_Escape, Qt::Key_Delete}) {
      QCOMPARE(editor.node("Sales").pos(), home);
      QTest::mousePress(surface, Qt::LeftButton, {}, editor.centreOf("Sales"));
      QTest::mouseMove(surface, {200, 40});
      QVERIFY(editor.node("Sales").pos() != home);
      editor.press(key);
      QTest::mouseMove(surface, {220, 50});
      QTest::mouseRelease(surface, Qt::LeftButton, {}, {220, 50});
    }
    QVERIFY(editor.window.document().step("Sales") == nullptr);
    QCOMPARE(editor.window.document().undoStack().count(), 1);
  }

  void undoTakesBackRandomGestures_data() {
    QTest::addColumn<unsigned>("seed");
    for (const unsigned seed : {1U, 2U, 3U}) QTest::addRow("seed %u", seed) << seed;
  }

  void undoTakesBackRandomGestures() {
    QFETCH(const unsigned, seed);
    std::mt19937 random(seed);
    EditorDriver editor;
    editor.openExample("shop");
    const QString original = editor.text();
    QApplication::clipboard()->setText(
        "{type: chain, name: Noted, input: Orders, transforms: [{type: LogForTesting, name: First},"
        " {type: chain, name: Inner, transforms: [{type: LogForTesting, name: Second}]}]}");
    editor.press(Qt::Key_V, Qt::ControlModifier);
    QCOMPARE(editor.canvas().graphScene().folds().composites().size(), 2U);
    PipelineDocument& document = editor.window.document();
    for (int round = 0; round < 70; ++round) {
      gestureAtRandom(editor, random);
      QVERIFY(document.graph().parsed);
      const auto positions = stepPositions(document.graph());
      for (StepId id = 0; id < positions.size(); ++id)
        QCOMPARE(positionOf(editor.node(document.graph().steps[id].name).pos()), positions[id]);
    }
    QCOMPARE_GT(document.undoStack().index(), 10);
    editor.canvas().setFocus();
    for (int left = document.undoStack().index(); left > 0; --left)
      editor.press(Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(editor.text(), original);
  }
};

const bool kCanvasGesturesTestAdded = addTopic<CanvasGesturesTest>();

}  // namespace tenon::ui

#include "canvas_gestures_test.moc"
