#include "ui/shell/window_memory.hpp"

#include <QActionGroup>
#include <QMenuBar>
#include <QSettings>
#include <QSplitter>

#include "ui/shell/main_window.hpp"

namespace tenon::ui {
namespace {

constexpr auto kGeometryKey = "window/geometry";
constexpr auto kPythonKey = "beam/python";
constexpr auto kBeamOptionsKey = "beam/options";
constexpr auto kWithoutJavaKey = "beam/withoutJava";

QString arrangementKey(const QObject* part) { return "window/" + part->objectName(); }

QList<QSplitter*> namedSplitters(const QMainWindow& window) {
  auto splitters = window.findChildren<QSplitter*>();
  splitters.removeIf([](const QSplitter* splitter) { return splitter->objectName().isEmpty(); });
  return splitters;
}

QList<QAction*> menuTicks(const QMainWindow& window) {
  QList<QAction*> ticks;
  for (const QMenu* menu : window.menuBar()->findChildren<QMenu*>()) ticks += menu->actions();
  ticks.removeIf(
      [](const QAction* action) { return !action->isCheckable() || action->objectName().isEmpty(); });
  return ticks;
}

}  // namespace

void restoreArrangement(MainWindow& window) {
  const QSettings settings;
  window.runner().setBeamChoices({.python = settings.value(kPythonKey).toString(),
                                  .options = settings.value(kBeamOptionsKey).toString(),
                                  .withoutJava = settings.value(kWithoutJavaKey).toBool()});
  window.restoreGeometry(settings.value(kGeometryKey).toByteArray());
  for (QAction* tick : menuTicks(window)) {
    const bool wanted = settings.value(arrangementKey(tick), tick->isChecked()).toBool();
    // One of a group is cleared by ticking another.
    if (wanted != tick->isChecked() && (wanted || tick->actionGroup() == nullptr)) tick->trigger();
  }
  for (QSplitter* splitter : namedSplitters(window))
    splitter->restoreState(settings.value(arrangementKey(splitter)).toByteArray());
}

void rememberArrangement(MainWindow& window) {
  QSettings settings;
  const BeamChoices& choices = window.runner().beamChoices();
  settings.setValue(kPythonKey, choices.python);
  settings.setValue(kBeamOptionsKey, choices.options);
  settings.setValue(kWithoutJavaKey, choices.withoutJava);
  settings.setValue(kGeometryKey, window.saveGeometry());
  for (const QAction* tick : menuTicks(window)) settings.setValue(arrangementKey(tick), tick->isChecked());
  for (const QSplitter* splitter : namedSplitters(window))
    settings.setValue(arrangementKey(splitter), splitter->saveState());
}

}  // namespace tenon::ui
