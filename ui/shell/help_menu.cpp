#include "ui/shell/help_menu.hpp"

#include <QApplication>
#include <QMessageBox>

namespace tenon::ui {
namespace {

class HelpMenu {
  Q_DECLARE_TR_FUNCTIONS(HelpMenu)

 public:
  static void fill(const MenuFiller& menu) {
    menu.add({"aboutAction", tr("&About Tenon")}, &menu.window(), showAbout);
    menu.add({"aboutQtAction", tr("About &Qt")}, qApp, [](QApplication*) { QApplication::aboutQt(); });
  }

 private:
  static void showAbout(QWidget* window) {
    QMessageBox box(QMessageBox::NoIcon, tr("About Tenon"),
                    "<h3>Tenon " + QApplication::applicationVersion() + "</h3>", QMessageBox::Close, window);
    box.setInformativeText(
        tr("Joins and shapes tables of data, and saves the work as a Beam YAML pipeline.") + "\n\n" +
        tr("Free software under the Apache License 2.0."));
    box.setIconPixmap(icon("tenon").pixmap(QSize(px(64), px(64)), window->devicePixelRatio()));
    box.exec();
  }
};

}  // namespace

void fillHelpMenu(const MenuFiller& menu) { HelpMenu::fill(menu); }

}  // namespace tenon::ui
