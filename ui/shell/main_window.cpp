#include "ui/shell/main_window.hpp"

#include <QCloseEvent>
#include <QKeyEvent>
#include <QScreen>
#include <QSplitter>
#include <algorithm>

#include "core/yaml/template_tags.hpp"
#include "ui/canvas/canvas.hpp"
#include "ui/canvas/step_palette.hpp"
#include "ui/inspector/inspector.hpp"
#include "ui/join/join_form.hpp"
#include "ui/join/matches_page.hpp"
#include "ui/results/problems_page.hpp"
#include "ui/results/results_dock.hpp"
#include "ui/shell/commands.hpp"
#include "ui/shell/export_dialog.hpp"
#include "ui/shell/notice_bar.hpp"
#include "ui/shell/status_bar.hpp"
#include "ui/shell/typing.hpp"
#include "ui/shell/variables_page.hpp"
#include "ui/source/source_view.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/icons.hpp"

namespace tenon::ui {
namespace {

struct Pane {
  QWidget* widget;
  int size;
  int stretch;
};

QSplitter* makeSplitter(Qt::Orientation orientation, const QString& objectName,
                        std::initializer_list<Pane> panes) {
  auto* splitter = new QSplitter(orientation);
  splitter->setObjectName(objectName);
  splitter->setChildrenCollapsible(false);
  QList<int> sizes;
  for (const Pane& pane : panes) {
    splitter->addWidget(pane.widget);
    splitter->setStretchFactor(splitter->count() - 1, pane.stretch);
    sizes.append(px(pane.size));
  }
  splitter->setSizes(sizes);
  return splitter;
}

}  // namespace

MainWindow::MainWindow()
    : results_(document_),
      runner_(document_, results_),
      files_(document_, *this, [this] { return runner_.isRunning() || panels_.dock->isSavingRows(); }),
      panels_{.palette = new StepPalette,
              .canvas = new Canvas(document_, results_, runner_),
              .source = new SourceView(document_, results_),
              .inspector = new Inspector(document_, results_, {{"Join", makeJoinForm}}),
              .dock = new ResultsDock(document_, results_, runner_),
              .notice = new NoticeBar(document_, results_)} {
  setObjectName("mainWindow");
  setWindowIcon(icon("tenon"));
  layOutPanels();
  setStatusBar(new StatusBar(document_, results_, runner_));
  addCommands(*this);
  connectPanels();
  showTitle();
  const QMargins windowFrame(0, px(32), 0, 0);
  resize(QSize(px(1440), px(900)).boundedTo(screen()->availableSize().shrunkBy(windowFrame)));
  panels_.canvas->setFocus();
}

// The panels refer to the members, which go before the base class would delete its children.
MainWindow::~MainWindow() {
  document_.undoStack().blockSignals(true);
  document_.blockSignals(true);
  qDeleteAll(findChildren<ExportDialog*>());
  delete takeCentralWidget();
}

void MainWindow::layOutPanels() {
  panels_.inspector->setMinimumWidth(px(320));
  panels_.dock->addPage(new MatchesPage(document_, results_), tr("Matches"));
  panels_.dock->appendPage(new VariablesPage(document_, results_), tr("Variables"));
  views_ = makeSplitter(Qt::Horizontal, "views", {{panels_.canvas, 400, 1}, {panels_.source, 400, 1}});
  panels_.source->hide();
  auto* upper = makeSplitter(Qt::Horizontal, "panels",
                             {{panels_.palette, 200, 0}, {views_, 400, 1}, {panels_.inspector, 340, 0}});
  setCentralWidget(new QWidget);
  auto* column = makeColumn(centralWidget(), 0);
  column->addWidget(panels_.notice);
  column->addWidget(makeSplitter(Qt::Vertical, "dockSplitter", {{upper, 700, 1}, {panels_.dock, 300, 1}}), 1);
}

void MainWindow::connectPanels() {
  connect(panels_.palette, &StepPalette::chosen, this, [this](const TransformSpec& spec) {
    if (GraphGestures(document_).add(spec, results_.selectedOutputs())) panels_.inspector->focusForm();
  });
  // Queued, so that the program that the file came from is not kept waiting while we ask about unsaved work.
  connect(
      panels_.canvas, &Canvas::pipelineDropped, this,
      [this](const QStringList& files) { files_.open(files); }, Qt::QueuedConnection);
  connect(panels_.canvas, &Canvas::editRequested, this, &MainWindow::editCurrentStep);
  connect(panels_.canvas, &Canvas::errorRequested, this, &MainWindow::showSource);
  connect(panels_.dock->findChild<ProblemsPage*>(), &ProblemsPage::chosen, this,
          [this](const Problem& problem) {
            // A problem of no step can be seen nowhere else.
            if (panels_.source->isVisible() || problem.diagnostic.step.empty())
              showSource(problem.diagnostic.range.begin);
          });
  connect(&results_.joins(), &JoinFigures::partRequested, panels_.dock, &ResultsDock::showPart);
  connect(panels_.inspector, &Inspector::widthRequested, this, &MainWindow::widenInspector);
  connect(panels_.inspector, &Inspector::dismissed, this, &MainWindow::leaveInspector);
  connect(panels_.inspector, &Inspector::yamlRequested, this,
          [this] { showSource(document_.step(document_.currentStep())->node->range.begin); });
  connect(&document_, &PipelineDocument::replaced, this, [this] {
    widenInspector(false);
    if (!document_.graph().parsed)
      showView(yaml::templateTags(document_.graph().text).empty() ? View::Yaml : View::Split);
  });
  connect(&document_, &PipelineDocument::pathChanged, this, &MainWindow::showTitle);
  connect(&document_.undoStack(), &QUndoStack::cleanChanged, this, &MainWindow::showTitle);
}

void MainWindow::editCurrentStep() {
  widenInspector(panels_.inspector->canWiden());
  panels_.inspector->focusForm();
}

void MainWindow::leaveInspector() {
  widenInspector(false);
  (view_ == View::Yaml ? static_cast<QWidget*>(panels_.source) : panels_.canvas)->setFocus();
}

// The keyboard may be in the dock, or nowhere, while the inspector covers the canvas.
void MainWindow::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Escape || !panels_.inspector->isWide())
    return QMainWindow::keyPressEvent(event);
  leaveInspector();
}

void MainWindow::widenInspector(bool wide) {
  if (wide == panels_.inspector->isWide()) return;
  // The form narrows before its room does, and widens after, so that it never pushes the window's edge.
  if (!wide) panels_.inspector->setWide(false);
  showPanels(wide);
  panels_.inspector->setWide(wide);
}

void MainWindow::showPanels(bool wide) {
  panels_.palette->setVisible(!wide && view_ == View::Canvas);
  panels_.canvas->setVisible(view_ != View::Yaml);
  panels_.source->setVisible(view_ != View::Canvas);
  views_->setVisible(!wide);
}

void MainWindow::showView(View view) {
  document_.collectTyping();
  view_ = view;
  panels_.inspector->setWide(false);
  showPanels(false);
  (view == View::Canvas ? static_cast<QWidget*>(panels_.canvas) : panels_.source)->setFocus();
  Q_EMIT viewChanged();
}

void MainWindow::showCanvas() {
  if (panels_.canvas->isVisibleTo(this)) return;
  showView(std::min(view_, View::Split));
  panels_.canvas->setFocus();
}

void MainWindow::showSource(std::size_t byteOffset) {
  showView(std::max(view_, View::Split));
  panels_.source->goTo(byteOffset);
}

void MainWindow::findInSource() {
  showView(std::max(view_, View::Split));
  panels_.source->find();
}

void MainWindow::showExport() {
  commitTyping(document_, *this);
  auto* dialog = new ExportDialog(document_, results_, runner_.beamChoices(), *this);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->open();
}

void MainWindow::showTitle() {
  setWindowTitle(document_.displayName().replace("[*]", "[*][*]") + "[*]");
  setWindowModified(document_.isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) { event->setAccepted(files_.mayDropDocument()); }

}  // namespace tenon::ui
