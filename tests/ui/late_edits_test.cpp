// Edits that were worked out for one text, and arrive when it may have become another.
#include <algorithm>

#include "tests/ui/editor_driver.hpp"
#include "ui/document/graph_gestures.hpp"

namespace tenon::ui {

class LateEditsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aFixBelowTheLayoutNeverLandsOnOtherBytes() {
    EditorDriver editor;
    editor.write("p.yaml", R"(pipeline:
  transforms:
  - {type: Create, name: A, config: {elements: [{id: 1}, {id: 2}]}}
  - {type: Create, name: B, config: {elements: [{id: 1}]}}
  - {type: Join, name: J, input: {a: A, b: B}, config: {equalities: id}}
  - {type: LogForTesting, name: Log, input: J}
x-tenon:
  layout: {A: [0, 0], B: [0, 100], J: [300, 0], Log: [600, 0]}
  expect:
    J:
    - {each: a, has: at_most_one, in: b}
    - {each: a, has: at_least_one, in: b}
)");
    editor.drop({"p.yaml"});
    LiveResults& results = editor.window.results();
    const auto moveAndRun = [&](Position place) {
      QVERIFY(GraphGestures(editor.window.document()).move({{"A", place}}));
      editor.press(Qt::Key_R, Qt::ControlModifier);
    };
    const auto broken = [&] {
      const Problems& all = results.problems();
      return all.at(std::ranges::find_if(all, &Problem::isError) - all.begin());
    };
    moveAndRun({10, 10});
    const Problem early = broken();
    QVERIFY(early.diagnostic.fix);
    moveAndRun({1000, 1000});
    QString moved = editor.text();
    QVERIFY(!results.applyFix(early));
    QVERIFY(results.applyFix(broken()));
    QCOMPARE(editor.text(), moved.remove("    - {each: a, has: at_least_one, in: b}\n"));
  }

  void suggestedKeysLeaveTypingAlone() {
    EditorDriver editor;
    editor.write("a.csv", "id,x\n1,p\n2,q\n3,r\n");
    editor.write("b.csv", "id,y\n1,s\n2,t\n3,u\n");
    editor.drop({"a.csv", "b.csv"});
    editor.press(Qt::Key_3, Qt::ControlModifier);
    PipelineDocument& document = editor.window.document();
    const StepNames inputs{document.graph().steps[0].name, document.graph().steps[1].name};
    QVERIFY(GraphGestures(document).add(*findSpec("Join"), inputs));
    QWidget& code = editor.find("source.text");
    QTest::keyClick(&code, Qt::Key_End, Qt::ControlModifier);
    QTest::keyClicks(&code, "#mine");
    editor.settle();
    QTRY_VERIFY(editor.text().contains("#mine"));
  }
};

const bool kLateEditsTestAdded = addTopic<LateEditsTest>();

}  // namespace tenon::ui

#include "late_edits_test.moc"
