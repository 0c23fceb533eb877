// Runs every topic, or the one that the first argument names: `editor_test CanvasTest [FUNCTION...]`.
#include <QApplication>
#include <QTemporaryDir>

#include "tests/ui/editor_driver.hpp"
#include "ui/theme/theme.hpp"

int main(int argc, char** argv) {
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const QTemporaryDir home;  // The programs that the tests start inherit it.
  qputenv("XDG_CONFIG_HOME", home.filePath("config").toLocal8Bit());
  qputenv("XDG_STATE_HOME", home.filePath("state").toLocal8Bit());
  const QApplication application(argc, argv);
  QApplication::setOrganizationName("Tenon");
  tenon::ui::installLook();
  QStringList arguments = QApplication::arguments();
  const QString wanted = arguments.value(1).endsWith("Test") ? arguments.takeAt(1) : QString();
  int failures = 0;
  bool ran = false;
  for (const auto& makeTopic : tenon::ui::topics()) {
    const auto topic = makeTopic();
    if (!QString(topic->metaObject()->className()).endsWith(wanted)) continue;
    failures += QTest::qExec(topic.get(), arguments);
    ran = true;
  }
  return ran && failures == 0 ? 0 : 1;
}
