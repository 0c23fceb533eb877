#include "ui/shell/commands.hpp"

#include <QActionGroup>
#include <QApplication>
#include <QMenuBar>
#include <QPushButton>
#include <QToolBar>

#include "ui/canvas/canvas.hpp"
#include "ui/canvas/step_palette.hpp"
#include "ui/document/text.hpp"
#include "ui/inspector/inspector.hpp"
#include "ui/join/run_guard.hpp"
#include "ui/results/results_dock.hpp"
#include "ui/shell/canvas_menus.hpp"
#include "ui/shell/file_menu.hpp"
#include "ui/shell/help_menu.hpp"
#include "ui/shell/memory_dialog.hpp"
#include "ui/shell/notice_bar.hpp"
#include "ui/shell/run_on_menu.hpp"
#include "ui/shell/typing.hpp"
#include "ui/source/source_view.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/icons.hpp"
#include "ui/theme/style.hpp"

namespace tenon::ui {
namespace {

void focusNextPanel(const Panels& panels) {
  std::vector<QWidget*> order{panels.palette, panels.canvas, panels.source, panels.inspector, panels.dock};
  std::erase_if(order, [](const QWidget* panel) { return !panel->isVisible(); });
  const auto current = std::ranges::find_if(
      order, [](const QWidget* panel) { return panel->isAncestorOf(QApplication::focusWidget()); });
  QWidget* next = current == order.end() || current + 1 == order.end() ? order.front() : *(current + 1);
  if (next == panels.inspector) return panels.inspector->focusForm();
  next->setFocus(Qt::TabFocusReason);
}

class Commands {
  Q_DECLARE_TR_FUNCTIONS(Commands)

 public:
  explicit Commands(MainWindow& window) : window_(window), canvas_(window.panels().canvas) {
    fillFileMenu({window, window.menuBar()->addMenu(tr("&File"))});
    addEditMenu();
    addViewMenu();
    addPipelineMenu();
    fillHelpMenu({window, window.menuBar()->addMenu(tr("&Help"))});
    addToolBar();
    for (const char* name : {"addDataAction", "openAction", "exampleAction"})
      canvas_->emptyState().offer(action(name));
  }

 private:
  QAction* action(const char* name) const { return window_.findChild<QAction*>(name); }

  template <class Target, class Work>
  QAction* add(const Command& command, Target* target, Work work) {
    return MenuFiller(window_, menu_).add(command, target, work);
  }

  void addHistory(QAction* added, const Command& command) {
    // Its text names steps, and would be its tooltip.
    QObject::connect(added, &QAction::changed, added,
                     [added] { added->setToolTip(plainTip(added->text().replace("&&", "&"))); });
    added->setObjectName(command.name);
    added->setIconText(command.text);
    added->setShortcut(command.keys);
    added->setIcon(icon(command.iconName));
    menu_->addAction(added);
  }

  void addEditMenu() {
    const QUndoStack& history = window_.document().undoStack();
    menu_ = window_.menuBar()->addMenu(tr("&Edit"));
    addHistory(history.createUndoAction(&window_), {"undoAction", tr("Undo"), QKeySequence::Undo, "undo"});
    addHistory(history.createRedoAction(&window_), {"redoAction", tr("Redo"), tr("Ctrl+Shift+Z"), "redo"});
    menu_->addSeparator();
    addCanvasEditCommands({window_, menu_});
    menu_->addSeparator();
    add({"findInSourceAction", tr("&Find in the YAML"), QKeySequence::Find}, &window_,
        &MainWindow::findInSource);
  }

  void addViewSwitch() {
    auto* views = new QActionGroup(&window_);
    const auto addView = [&](const Command& command, View view) {
      QAction* added =
          views->addAction(add(command, &window_, [view](MainWindow* window) { window->showView(view); }));
      added->setCheckable(true);
      added->setChecked(view == window_.view());
      QObject::connect(&window_, &MainWindow::viewChanged, added,
                       [added, view, &window = window_] { added->setChecked(view == window.view()); });
    };
    addView({"canvasViewAction", tr("&Canvas"), tr("Ctrl+1")}, View::Canvas);
    addView({"splitViewAction", tr("&Split"), tr("Ctrl+2")}, View::Split);
    addView({"yamlViewAction", tr("&YAML"), tr("Ctrl+3")}, View::Yaml);
  }

  void addViewMenu() {
    menu_ = window_.menuBar()->addMenu(tr("&View"));
    addViewSwitch();
    menu_->addSeparator();
    addCanvasViewCommands({window_, menu_});
    menu_->addSeparator();
    add({"nextPanelAction", tr("Next &panel"), Qt::Key_F6}, &window_.panels(),
        [](const Panels* panels) { focusNextPanel(*panels); });
    menu_ = menu_->addMenu(tr("&Theme"));
    auto* themes = new QActionGroup(&window_);
    const auto addTheme = [&](const Command& command, ThemeChoice choice) {
      QAction* added = themes->addAction(add(command, &window_, [choice](QWidget*) { chooseTheme(choice); }));
      added->setCheckable(true);
      added->setChecked(choice == ThemeChoice::System);
    };
    addTheme({"systemThemeAction", tr("Follow the &system")}, ThemeChoice::System);
    addTheme({"lightThemeAction", tr("&Light")}, ThemeChoice::Light);
    addTheme({"darkThemeAction", tr("&Dark")}, ThemeChoice::Dark);
  }

  void addPipelineMenu() {
    menu_ = window_.menuBar()->addMenu(tr("&Pipeline"));
    auto* guard = new RunGuard(window_.document(), window_.results(), window_.runner(), window_);
    add({"runAction", tr("Run"), tr("Ctrl+R")}, &window_, [guard](MainWindow* window) {
      if (window->runner().isRunning()) return window->runner().cancel();
      commitTyping(window->document(), *window);
      if (window->panels().notice->confirmRun()) guard->start();
    })->setAutoRepeat(false);
    fillRunOnMenu({window_, menu_->addMenu(tr("Run &on"))});
    add({"memoryAction", tr("&Memory…")}, &window_, openMemoryDialog);
    menu_->addActions({action("runTestsAction"), action("saveTestAction")});
    add({"refreshAction", tr("Read the data &again"), Qt::Key_F5}, &window_.results(), &LiveResults::refresh);
    add({"nextProblemAction", tr("Next &problem"), Qt::Key_F8}, window_.panels().dock,
        &ResultsDock::goToNextProblem);
  }

  QPushButton* makeRunButton() {
    auto* button = new QPushButton;
    button->setProperty(kFilledProperty, true);
    button->setFont(font(TextStyle::Strong));
    button->setMinimumWidth(px(96));
    button->setFocusPolicy(Qt::TabFocus);
    const auto showState = [button, run = action("runAction"), &runner = window_.runner()] {
      run->setText(runner.isRunning() ? tr("Cancel") : tr("Run"));
      named(button, "runButton", run->text())->setText(run->text());
      button->setIcon(icon(runner.isRunning() ? "stop" : "run", Role::Surface));
    };
    showState();
    QObject::connect(&window_.runner(), &Runner::stateChanged, button, showState);
    QObject::connect(button, &QPushButton::clicked, action("runAction"), &QAction::trigger);
    return button;
  }

  void addToolBar() {
    QToolBar* bar = named(window_.addToolBar(tr("Tools")), "toolBar", tr("Tools"));
    bar->setMovable(false);
    bar->toggleViewAction()->setVisible(false);
    const auto addButtons = [&](std::initializer_list<const char*> names, Qt::ToolButtonStyle style) {
      for (const char* name : names) {
        auto* button = named(new QToolButton, QString("toolBar.") + name, action(name)->iconText());
        button->setDefaultAction(action(name));
        button->setToolButtonStyle(style);
        button->setAutoRaise(true);
        bar->addWidget(button);
      }
    };
    addButtons({"openAction", "saveAction", "addDataAction", "exportAction"}, Qt::ToolButtonTextBesideIcon);
    bar->addSeparator();
    addButtons({"undoAction", "redoAction"}, Qt::ToolButtonIconOnly);
    bar->addSeparator();
    addButtons({"zoomOutAction", "zoomInAction", "fitAction"}, Qt::ToolButtonIconOnly);
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(gap);
    addButtons({"canvasViewAction", "splitViewAction", "yamlViewAction"}, Qt::ToolButtonTextOnly);
    bar->addSeparator();
    bar->addWidget(makeRunOnButton(window_));
    bar->addWidget(makeRunButton());
  }

  MainWindow& window_;
  Canvas* canvas_;
  QMenu* menu_ = nullptr;  ///< The one being filled.
};

}  // namespace

void addCommands(MainWindow& window) { const Commands commands(window); }

}  // namespace tenon::ui
