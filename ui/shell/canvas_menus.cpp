#include "ui/shell/canvas_menus.hpp"

#include <QCoreApplication>

#include "ui/canvas/canvas.hpp"
#include "ui/canvas/step_palette.hpp"
#include "ui/inspector/inspector.hpp"

namespace tenon::ui {
namespace {

class CanvasMenus {
  Q_DECLARE_TR_FUNCTIONS(CanvasMenus)

 public:
  explicit CanvasMenus(const MenuFiller& menu) : canvas_(menu.window().panels().canvas) {}

  void fillEdit(const MenuFiller& menu) {
    menu.add({"findStepAction", tr("Add a &step"), tr("Ctrl+K"), "search"}, menu.window().panels().palette,
             [](QWidget* palette) { palette->setFocus(); });
    confineToCanvas(menu.add({"renameAction", tr("Re&name"), Qt::Key_F2}, menu.window().panels().inspector,
                             &Inspector::focusName));
    confineToCanvas(
        menu.add({"deleteAction", tr("&Delete"), QKeySequence::Delete}, canvas_, &Canvas::deleteSelection));
    confineToCanvas(menu.add({"selectAllAction", tr("Select &all"), QKeySequence::SelectAll}, canvas_,
                             &Canvas::selectAll));
  }

  void fillView(const MenuFiller& menu) {
    confineToCanvas(menu.add({"fitAction", tr("&Fit"), Qt::Key_F, "fit"}, canvas_, &Canvas::fit));
    menu.add({"zoomInAction", tr("Zoom &in"), {}, "plus"}, canvas_, &Canvas::zoomIn)
        ->setShortcuts({tr("Ctrl++"), tr("Ctrl+=")});
    menu.add({"zoomOutAction", tr("Zoom &out"), QKeySequence::ZoomOut, "minus"}, canvas_, &Canvas::zoomOut);
    menu.add({"actualSizeAction", tr("&Actual size"), tr("Ctrl+0")}, canvas_, &Canvas::zoomToActualSize);
  }

 private:
  /// For plain keys, which mean something else in other panels. These also make the canvas's context menu.
  void confineToCanvas(QAction* added) {
    added->setShortcutContext(Qt::WidgetShortcut);
    canvas_->addAction(added);
  }

  Canvas* canvas_;
};

}  // namespace

void addCanvasEditCommands(const MenuFiller& menu) { CanvasMenus(menu).fillEdit(menu); }
void addCanvasViewCommands(const MenuFiller& menu) { CanvasMenus(menu).fillView(menu); }

}  // namespace tenon::ui
