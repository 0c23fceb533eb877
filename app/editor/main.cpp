#include <QApplication>
#include <QCommandLineParser>

#include "ui/shell/main_window.hpp"
#include "ui/theme/theme.hpp"

int main(int argc, char** argv) {
  const QApplication application(argc, argv);
  QApplication::setOrganizationName("Tenon");
  QApplication::setApplicationName("tenon-editor");
  QApplication::setApplicationDisplayName("Tenon");
  QApplication::setApplicationVersion(TENON_VERSION);

  QCommandLineParser parser;
  parser.setApplicationDescription(QApplication::translate("main", "Edits and runs Beam YAML pipelines."));
  parser.addHelpOption();
  parser.addVersionOption();
  parser.addPositionalArgument(
      "files", QApplication::translate("main", "A pipeline to open, or data files to start one from."),
      "[FILE | DATA_FILE...]");
  parser.process(application);

  tenon::ui::installLook();
  tenon::ui::MainWindow window;
  window.show();
  window.files().open(parser.positionalArguments());
  return QApplication::exec();
}
