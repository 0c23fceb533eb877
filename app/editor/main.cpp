#include <QApplication>
#include <QCommandLineParser>
#include <cstdio>
#include <cstdlib>

#include "ui/shell/language.hpp"
#include "ui/shell/main_window.hpp"
#include "ui/shell/recent_files.hpp"
#include "ui/shell/recovery.hpp"
#include "ui/shell/window_memory.hpp"
#include "ui/theme/theme.hpp"

namespace {

void describeArguments(QCommandLineParser& parser) {
  parser.setApplicationDescription(QApplication::translate("main", "Edits and runs Beam YAML pipelines."));
  parser.addHelpOption();
  parser.addVersionOption();
  parser.addPositionalArgument(
      "files", QApplication::translate("main", "A pipeline to open, or data files to start one from."),
      "[FILE | DATA_FILE...]");
}

/// Answers --help and --version, which need no display, and exits if it did.
void answerOnConsole(int argc, char** argv) {
  const QCoreApplication console(argc, argv);
  tenon::ui::installLanguage(QLocale());
  QCommandLineParser parser;
  describeArguments(parser);
  parser.parse(QCoreApplication::arguments());
  if (parser.isSet("help") || parser.isSet("version")) parser.process(console);
}

/// Without a display Qt aborts, and advises reinstalling the program.
void explainMissingDisplay(QtMsgType type, const QMessageLogContext& context, const QString& message) {
  if (type != QtFatalMsg) {
    if (qEnvironmentVariableIsSet("QT_DEBUG_PLUGINS"))
      std::fprintf(stderr, "%s: %s\n", context.category, qPrintable(message));
    return;
  }
  std::fprintf(stderr,
               "tenon-editor: cannot open a display (DISPLAY is '%s', WAYLAND_DISPLAY is '%s').\n"
               "Start it from a desktop, or run a pipeline without a window: tenon run FILE\n"
               "Set QT_DEBUG_PLUGINS=1 to see what was tried.\n",
               qgetenv("DISPLAY").constData(), qgetenv("WAYLAND_DISPLAY").constData());
  std::_Exit(EXIT_FAILURE);
}

}  // namespace

int main(int argc, char** argv) {
  using namespace tenon::ui;
  QApplication::setOrganizationName("Tenon");
  QApplication::setApplicationName("tenon-editor");
  QApplication::setApplicationVersion(TENON_VERSION);
  answerOnConsole(argc, argv);

  qInstallMessageHandler(explainMissingDisplay);
  const QApplication application(argc, argv);
  qInstallMessageHandler(nullptr);
  QApplication::setApplicationDisplayName("Tenon");
  QApplication::setDesktopFileName("tenon-editor");
  installLanguage(QLocale());
  QCommandLineParser parser;
  describeArguments(parser);
  parser.process(application);

  installLook();
  // A window alone keeps nothing between starts, so tests and pictures begin alike and leave no trace.
  MainWindow window;
  new RecentFiles(window);
  Recovery recovery(window);
  restoreArrangement(window);
  window.show();
  window.files().open(parser.positionalArguments());
  QMetaObject::invokeMethod(&window, [&recovery] { recovery.offerAbandonedWork(); }, Qt::QueuedConnection);
  const int status = QApplication::exec();
  rememberArrangement(window);
  return status;
}
