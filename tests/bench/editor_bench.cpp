// Drives the real window and prints a line of `name seconds` for each figure. editor.py calls it and holds
// the targets: `editor_bench start|canvas|rows|run|cancel PIPELINE NANOSECONDS`, the last being when it
// started this process, by the monotonic clock.
#include <QApplication>
#include <QTableView>
#include <QTest>
#include <QTimer>
#include <algorithm>
#include <chrono>
#include <iostream>

#include "ui/canvas/canvas.hpp"
#include "ui/document/graph_gestures.hpp"
#include "ui/shell/main_window.hpp"
#include "ui/theme/theme.hpp"

namespace tenon::ui {
namespace {

using Clock = std::chrono::steady_clock;
using Condition = std::function<bool()>;

constexpr int kEditCount = 11;
constexpr int kFrameCount = 61;

double secondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

void print(std::string_view name, double seconds) { std::cout << name << ' ' << seconds << '\n'; }

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void waitUntil(const Condition& holds) {
  QTimer limit;
  limit.callOnTimeout([] { qFatal("The window did not get there within a minute."); });
  limit.start(std::chrono::minutes(1));
  while (!holds()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

class PaintWatch : public QObject {
 public:
  PaintWatch(QWidget& widget, Condition holds) : holds_(std::move(holds)) { widget.installEventFilter(this); }

  /// Until the widget has been painted while the condition held.
  void wait() {
    waitUntil([this] { return painted_; });
  }

 protected:
  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    painted_ = painted_ || (event->type() == QEvent::Paint && holds_());
    return false;
  }

 private:
  Condition holds_;
  bool painted_ = false;
};

void settle(MainWindow& window) {
  waitUntil([&] { return !window.results().isBusy() && !window.runner().isRunning(); });
  QTest::qWait(50);
}

void waitForRows(MainWindow& window) {
  const auto* grid = window.findChild<QTableView*>("results.rows");
  PaintWatch(*grid->viewport(), [grid] { return grid->model()->index(0, 0).data().isValid(); }).wait();
}

double timeEdits(MainWindow& window, std::string& step) {
  const Canvas& canvas = *window.panels().canvas;
  std::vector<double> times;
  for (int edit = 0; edit < kEditCount; ++edit) {
    const std::string name = "Renamed" + std::to_string(edit);
    PaintWatch shown(*canvas.viewport(), [&] { return canvas.graphScene().node(name) != nullptr; });
    const auto start = Clock::now();
    if (!GraphGestures(window.document()).rename(std::exchange(step, name), name))
      qFatal("The edit was refused.");
    shown.wait();
    times.push_back(secondsSince(start));
    settle(window);
  }
  return median(times);
}

double timeDrag(MainWindow& window, const std::string& step) {
  Canvas& canvas = *window.panels().canvas;
  const NodeItem* node = canvas.graphScene().node(step);
  canvas.centerOn(node);
  QPoint pointer = canvas.mapFromScene(node->sceneBoundingRect().center());
  QTest::mousePress(canvas.viewport(), Qt::LeftButton, {}, pointer);
  QTest::mouseMove(canvas.viewport(), pointer += QPoint(0, 24));
  settle(window);
  std::vector<double> times;
  for (int frame = 0; frame < kFrameCount; ++frame) {
    PaintWatch moved(*canvas.viewport(), [node, before = node->pos()] { return node->pos() != before; });
    const auto start = Clock::now();
    QTest::mouseMove(canvas.viewport(), pointer += QPoint(frame % 2 == 0 ? 24 : -24, 0));
    moved.wait();
    times.push_back(secondsSince(start));
  }
  QTest::mouseRelease(canvas.viewport(), Qt::LeftButton, {}, pointer);
  settle(window);
  return median(times);
}

void measureCanvas(MainWindow& window) {
  const std::vector<Step>& steps = window.document().graph().steps;
  std::string step = steps[steps.size() / 2].name;
  window.document().select({step});
  window.panels().canvas->fit();
  settle(window);
  print("edit", timeEdits(window, step));
  const double zoomedOut = timeDrag(window, step);
  window.panels().canvas->zoomToActualSize();
  print("drag", std::max(zoomedOut, timeDrag(window, step)));
}

void measureRun(MainWindow& window) {
  Runner& runner = window.runner();
  settle(window);
  double longestGap = 0;
  const auto start = Clock::now();
  QTimer pulse;
  pulse.setTimerType(Qt::PreciseTimer);
  pulse.callOnTimeout([&longestGap, last = start]() mutable {
    longestGap = std::max(longestGap, secondsSince(std::exchange(last, Clock::now())));
  });
  pulse.start(1);
  runner.start();
  waitUntil([&] { return !runner.isRunning(); });
  if (runner.record().state != RunRecord::State::Succeeded) qFatal("The run failed.");
  print("run", secondsSince(start));
  settle(window);
  print("stall", longestGap);
}

/// After a whole run, which tells where halfway is.
void measureCancel(MainWindow& window) {
  Runner& runner = window.runner();
  const std::uint64_t half = runner.record().outputs.at(0).rowCount / 2;
  runner.start();
  waitUntil([&] { return runner.liveRows("joined") > half || !runner.isRunning(); });
  const auto asked = Clock::now();
  runner.cancel();
  waitUntil([&] { return !runner.isRunning(); });
  if (runner.record().state != RunRecord::State::Cancelled)
    qFatal("The run ended before it could be cancelled.");
  print("cancel", secondsSince(asked));
}

}  // namespace
}  // namespace tenon::ui

int main(int argc, char** argv) {
  using namespace tenon::ui;
  const QApplication application(argc, argv);
  const QStringList arguments = QApplication::arguments();
  const QString measure = arguments.value(1);
  installLook();
  MainWindow window;
  window.resize(1440, 900);
  window.show();
  if (measure != "start") settle(window);
  const auto opened = Clock::now();
  window.files().open({arguments.value(2)});
  if (measure == "start") {
    waitForRows(window);
    print("start",
          secondsSince(Clock::time_point(std::chrono::nanoseconds(arguments.value(3).toLongLong()))));
  } else if (measure == "rows") {
    window.document().select({"joined"});
    waitForRows(window);
    print("rows", secondsSince(opened));
  } else if (measure == "canvas") {
    measureCanvas(window);
  } else {
    measureRun(window);
    if (measure == "cancel") measureCancel(window);
  }
  return 0;
}
