#include <QAccessible>
#include <QLabel>
#include <QSignalSpy>
#include <QXmlStreamReader>

#include "tests/ui/editor_driver.hpp"

namespace tenon::ui {

class CanvasViewTest : public QObject {
  Q_OBJECT

  static void openComposite(EditorDriver& editor) {
    editor.write("nested.yaml", R"(pipeline:
  transforms:
    - {type: Create, name: "Rows <&>", config: {elements: [{n: 1}, {n: 2}]}}
    - type: chain
      name: Clean
      input: "Rows <&>"
      transforms:
        - {type: Filter, name: Positive, config: {language: python, keep: n > 0}}
        - {type: Filter, name: Large, config: {language: python, keep: n > 1}}
    - {type: LogForTesting, name: Shown, input: Clean}
)");
    editor.drop({"nested.yaml"});
  }

 private Q_SLOTS:
  void aCompositeClosesAndOpensWithoutAnEdit() {
    EditorDriver editor;
    openComposite(editor);
    const GraphScene& scene = editor.canvas().graphScene();
    const QPoint chevron = editor.canvas().mapFromScene(
        scene.folds().composites()[0]->boundingRect().topLeft() + QPointF(16, 13));
    QTest::mouseDClick(editor.window.windowHandle(), Qt::LeftButton, {},
                       editor.canvas().viewport()->mapTo(&editor.window, chevron));
    QVERIFY(QApplication::activePopupWidget() == nullptr);
    QCOMPARE(scene.shownNodes().size(), 3U);
    QCOMPARE(scene.standIn("Large")->name(), "Clean");
    QCOMPARE(scene.standIn("Large")->face().description(), "2 steps\n1 row");
    QVERIFY(!scene.wireInto({"Large", 0})->isVisible());

    editor.clickNode("Shown");
    editor.press(Qt::Key_Left);
    QCOMPARE(editor.window.document().selection(), StepNames({"Positive", "Large"}));
    editor.press(Qt::Key_Return);
    QVERIFY(editor.node("Large").isVisible());
    editor.press(Qt::Key_O);
    QVERIFY(!editor.window.isWindowModified());

    const QPointF gap = editor.node("Large").pos() - editor.node("Positive").pos();
    editor.drag(editor.centreOf("Positive"), editor.centreOf("Positive") + QPoint(0, 60));
    QVERIFY(editor.window.isWindowModified());
    QCOMPARE(editor.node("Large").pos() - editor.node("Positive").pos(), gap);
    QVERIFY(!editor.node("Large").isVisible());
  }

  void pansZoomsAndShowsTheMinimapOnlyWhenNeeded() {
    EditorDriver editor;
    editor.openExample("shop");
    QWidget* surface = editor.canvas().viewport();
    QWidget& minimap = editor.find("canvas.minimap");
    QVERIFY(!minimap.isVisible());
    const QPoint start = editor.centreOf("Orders");
    QTest::keyPress(&editor.canvas(), Qt::Key_Space);
    editor.drag(start, start + QPoint(100, 0));
    QTest::keyRelease(&editor.canvas(), Qt::Key_Space);
    QTest::mousePress(surface, Qt::MiddleButton, {}, {50, 50});
    QTest::mouseMove(surface, {50, 70});
    QTest::mouseRelease(surface, Qt::MiddleButton, {}, {50, 70});
    QWheelEvent fingers({9, 9}, {9, 9}, {5, 7}, {}, {}, {}, Qt::ScrollUpdate, false);
    QApplication::sendEvent(surface, &fingers);
    const QPoint panned = editor.centreOf("Orders");
    QCOMPARE(panned, start + QPoint(105, 27));
    QVERIFY(minimap.isVisible());

    const double zoom = editor.canvas().transform().m11();
    QNativeGestureEvent pinch(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2, panned,
                              panned, panned, 1, {});
    QApplication::sendEvent(surface, &pinch);
    QCOMPARE(editor.canvas().transform().m11(), 2 * zoom);
    QCOMPARE_LE((editor.centreOf("Orders") - panned).manhattanLength(), 3);

    QTest::mouseClick(&minimap, Qt::LeftButton, {}, {minimap.width() - 16, minimap.height() / 2});
    QVERIFY(surface->rect().contains(editor.centreOf("Save units")));
    editor.press(Qt::Key_F);
    QVERIFY(!minimap.isVisible());
    QVERIFY(!editor.window.isWindowModified());
  }

  void exportsTheGraphAsSvgAndPng() {
    EditorDriver editor;
    openComposite(editor);
    for (const char* file : {"graph", "graph.png"}) {
      editor.whenAskedForFile(file);
      editor.find<QAction>("pictureAction").trigger();
      editor.settle();
    }
    QStringList words;
    QXmlStreamReader svg(editor.read("graph.svg"));
    while (!svg.atEnd())
      if (svg.readNext() == QXmlStreamReader::Characters) words.append(svg.text().toString());
    QVERIFY(!svg.hasError());
    for (const char* word : {"Rows <&>", "Clean", "2 rows"}) QVERIFY2(words.contains(word), word);

    const QImage png(editor.path("graph.png"));
    const QRectF area = editor.canvas().graphScene().area() + (QMarginsF() + 24);
    QCOMPARE(png.size(), (2 * area.size()).toSize());
    const QPointF insideNode = editor.node("Shown").pos() + QPointF(120, 60);
    QCOMPARE(png.pixelColor((2 * (insideNode - area.topLeft())).toPoint()), color(Role::Surface));
  }

  void keepsTheLastGoodGraphWhileTheTextDoesNotParse() {
    EditorDriver editor;
    editor.openExample("shop");
    PipelineDocument& document = editor.window.document();
    QVERIFY(document.edit("Type",
                          [](Draft& draft) { draft.apply(std::vector{TextEdit{{0, 0}, "a: 1\nb: ]\n"}}); }));
    editor.settle();
    const QString broken = editor.text();
    QCOMPARE(editor.node("Orders").face().status, "300 rows");
    editor.drag(editor.centreOf("Orders"), editor.centreOf("Sales"));
    editor.press(Qt::Key_V, Qt::ControlModifier);
    QCOMPARE(editor.text(), broken);

    QVERIFY(editor.find<QLabel>("canvas.error.message").text().startsWith("Line 2: "));
    QSignalSpy asked(&editor.canvas(), &Canvas::errorRequested);
    editor.click("canvas.error.link");
    QCOMPARE(asked.value(0).value(0).toInt(), 8);
    document.undoStack().undo();
    QVERIFY(!editor.find("canvas.error").isVisible());
  }

  void aScreenReaderMeetsEachNode() {
    EditorDriver editor;
    editor.openExample("shop");
    editor.clickNode("Order details");
    const QAccessibleInterface& canvas = *QAccessible::queryAccessibleInterface(&editor.canvas());
    QCOMPARE(canvas.focusChild()->text(QAccessible::Name), "Order details");
    QVERIFY(canvas.focusChild()->text(QAccessible::Description).contains(", 631 rows"));
    const QPoint point = editor.canvas().viewport()->mapToGlobal(editor.centreOf("Lines"));
    QAccessibleInterface& lines = *canvas.childAt(point.x(), point.y());
    QVERIFY(!lines.state().selected);
    lines.actionInterface()->doAction(QAccessibleActionInterface::setFocusAction());
    QCOMPARE(editor.window.document().currentStep(), "Lines");
    const int before = canvas.childCount();
    editor.press(Qt::Key_Delete);
    QCOMPARE(canvas.childCount(), before - 1);
  }
};

const bool kCanvasViewTestAdded = addTopic<CanvasViewTest>();

}  // namespace tenon::ui

#include "canvas_view_test.moc"
