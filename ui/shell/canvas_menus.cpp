#include "ui/shell/canvas_menus.hpp"

#include <QCoreApplication>
#include <QFileDialog>

#include "ui/canvas/canvas.hpp"
#include "ui/canvas/graph_picture.hpp"
#include "ui/document/text.hpp"
#include "ui/inspector/inspector.hpp"

namespace tenon::ui {
namespace {

class CanvasMenus {
  Q_DECLARE_TR_FUNCTIONS(CanvasMenus)

 public:
  explicit CanvasMenus(const MenuFiller& menu) : menu_(menu), canvas_(menu.window().panels().canvas) {}

  void fillEdit() const {
    using Do = SelectionCommands;
    Inspector* inspector = menu_.window().panels().inspector;
    QObject::connect(&canvas_->prompts(), &Prompts::stepAdded, inspector, &Inspector::focusForm);
    add({"findStepAction", tr("Add a &step…"), tr("Ctrl+K"), "search"}, &Do::quickAdd, hasText)
        ->setShortcutContext(Qt::WindowShortcut);
    add({"connectAction", tr("C&onnect to…"), Qt::Key_C}, &Do::connect, hasSelection);
    add({"putOnWireAction", tr("Put on a w&ire…"), Qt::Key_I}, &Do::putOnWire, hasStep);
    confineToCanvas(menu_.add({"renameAction", tr("Re&name"), Qt::Key_F2}, inspector, &Inspector::focusName),
                    hasStep);
    separate();
    add({"cutAction", tr("Cu&t"), QKeySequence::Cut}, &Do::cut, hasStep);
    add({"copyAction", tr("&Copy"), QKeySequence::Copy}, &Do::copy, hasStep);
    add({"pasteAction", tr("&Paste"), QKeySequence::Paste}, &Do::paste, hasText);
    add({"duplicateAction", tr("Duplicat&e"), tr("Ctrl+D")}, &Do::duplicate, hasStep);
    add({"deleteAction", tr("&Delete"), QKeySequence::Delete}, &Do::remove, hasSelection);
    separate();
    add({"selectAllAction", tr("Select &all"), QKeySequence::SelectAll}, &Do::selectAll, hasGraph);
    add({"nextWireAction", tr("Select the next &wire"), Qt::Key_W}, &Do::selectNextWire, hasSelection);
    add({"layOutAction", tr("&Lay out"), tr("Ctrl+L"), "layout"}, &Do::layOut, hasGraph)
        ->setShortcutContext(Qt::WindowShortcut);
  }

  void fillView() const {
    confineToCanvas(menu_.add({"fitAction", tr("&Fit"), Qt::Key_F, "fit"}, canvas_, &Canvas::fit),
                    [](const GraphScene&) { return true; });
    menu_.add({"zoomInAction", tr("Zoom &in"), {}, "plus"}, canvas_, &Canvas::zoomIn)
        ->setShortcuts({tr("Ctrl++"), tr("Ctrl+=")});
    menu_.add({"zoomOutAction", tr("Zoom &out"), QKeySequence::ZoomOut, "minus"}, canvas_, &Canvas::zoomOut);
    menu_.add({"actualSizeAction", tr("&Actual size"), tr("Ctrl+0")}, canvas_, &Canvas::zoomToActualSize);
    add({"compositeAction", tr("Open or close the co&mposite"), Qt::Key_O},
        &SelectionCommands::toggleComposite, hasComposite);
    enableWhen(menu_.add({"pictureAction", tr("&Export the graph as a picture…")}, canvas_, exportPicture),
               hasGraph);
  }

 private:
  using Condition = bool (*)(const GraphScene&);

  static bool hasText(const GraphScene& scene) { return !scene.isFrozen(); }
  static bool hasGraph(const GraphScene& scene) { return !scene.document().graph().steps.empty(); }
  static bool hasStep(const GraphScene& scene) { return !scene.document().selection().empty(); }
  static bool hasSelection(const GraphScene& scene) {
    return hasStep(scene) || (hasText(scene) && !scene.selectedWires().empty());
  }
  static bool hasComposite(const GraphScene& scene) {
    return scene.folds().around(scene.node(scene.document().currentStep())) != nullptr;
  }

  static void exportPicture(Canvas* canvas) {
    const QString png = tr("PNG pictures (*.png)");
    QFileDialog dialog(canvas, tr("Export the graph as a picture"),
                       pathToQt(canvas->graphScene().document().folder()));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters({tr("SVG pictures (*.svg)"), png});
    dialog.setDefaultSuffix("svg");
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&](const QString& filter) { dialog.setDefaultSuffix(filter == png ? "png" : "svg"); });
    if (dialog.exec() == QDialog::Accepted)
      canvas->prompts().explain(saveGraphPicture(canvas->graphScene(), dialog.selectedFiles().constFirst()),
                                canvas->visibleArea().center());
  }

  void enableWhen(QAction* action, Condition condition) const {
    GraphScene& scene = canvas_->graphScene();
    const auto follow = [action, condition, &scene] { action->setEnabled(condition(scene)); };
    QObject::connect(&scene, &GraphScene::selectionShown, action, follow);
    follow();
  }

  /// Their keys mean something else in other panels. These actions also make the canvas's context menu.
  QAction* confineToCanvas(QAction* action, Condition condition) const {
    action->setShortcutContext(Qt::WidgetShortcut);
    canvas_->addAction(action);
    enableWhen(action, condition);
    return action;
  }

  QAction* add(const Command& command, void (SelectionCommands::*work)(), Condition condition) const {
    const auto inSight = [work](MainWindow* window) {
      window->showCanvas();
      (window->panels().canvas->commands().*work)();
    };
    return confineToCanvas(menu_.add(command, &menu_.window(), inSight), condition);
  }

  void separate() const { canvas_->addAction(menu_.menu()->addSeparator()); }

  MenuFiller menu_;
  Canvas* canvas_;
};

}  // namespace

void addCanvasEditCommands(const MenuFiller& menu) { CanvasMenus(menu).fillEdit(); }
void addCanvasViewCommands(const MenuFiller& menu) { CanvasMenus(menu).fillView(); }

}  // namespace tenon::ui
