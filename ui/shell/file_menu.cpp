#include "ui/shell/file_menu.hpp"

#include <QCoreApplication>

#include "ui/shell/typing.hpp"

namespace tenon::ui {
namespace {

class FileMenu {
  Q_DECLARE_TR_FUNCTIONS(FileMenu)

 public:
  static void fill(const MenuFiller& menu) {
    menu.menu()->setObjectName("fileMenu");
    FileCommands* files = &menu.window().files();
    menu.add({"newAction", tr("&New"), QKeySequence::New, "file"}, files, &FileCommands::startNew);
    menu.add({"openAction", tr("&Open…"), QKeySequence::Open, "folder"}, files, &FileCommands::chooseAndOpen)
        ->setIconText(tr("Open"));
    menu.add({"exampleAction", tr("Open the &example")}, files, &FileCommands::openExample);
    menu.add({"addDataAction", tr("Add &data files…"), tr("Ctrl+I"), "add-data"}, files,
             &FileCommands::chooseDataFiles)
        ->setIconText(tr("Add data files"));
    menu.menu()->addSeparator();
    menu.add({"saveAction", tr("&Save"), QKeySequence::Save, "save"}, files, &FileCommands::save);
    menu.add({"saveAsAction", tr("Save &as…"), tr("Ctrl+Shift+S")}, files, &FileCommands::saveAs);
    QAction* exporting = menu.add({"exportAction", tr("E&xport for Beam…"), tr("Ctrl+E"), "export"},
                                  &menu.window(), &MainWindow::showExport);
    exporting->setIconText(tr("Export"));
    keepKeysWhileTyping(*exporting);
    menu.menu()->addSeparator();
    menu.add({"quitAction", tr("&Quit"), tr("Ctrl+Q")}, &menu.window(), &QWidget::close);
  }
};

}  // namespace

void fillFileMenu(const MenuFiller& menu) { FileMenu::fill(menu); }

}  // namespace tenon::ui
