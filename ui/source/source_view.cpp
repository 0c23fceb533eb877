#include "ui/source/source_view.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QTextBlock>
#include <algorithm>

#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

constexpr int kTypingPauseMs = 200;
constexpr int kChangeHighlightMs = 1200;

/// A place with no width, such as the end of the text, gets the nearest character.
QTextCursor underlinable(QTextCursor place) {
  if (!place.hasSelection())
    place.movePosition(place.atBlockEnd() ? QTextCursor::PreviousCharacter : QTextCursor::NextCharacter,
                       QTextCursor::KeepAnchor);
  return place;
}

}  // namespace

SourceView::SourceView(PipelineDocument& document, LiveResults& results)
    : document_(document),
      results_(results),
      editor_(new CodeEdit([this] {
        return completePipeline(editor_->bytes(), editor_->cursorOffset(), [this](std::string_view step) {
          const auto known = schemas_.find(step);
          return known != schemas_.end() ? known->second : Schema();
        });
      })),
      findBar_(new FindBar(*editor_)),
      note_(new ProblemNote(results, "source.problem")) {
  setObjectName("source");
  setFocusProxy(named(editor_, "source.text", tr("The pipeline's YAML")));
  setMinimumWidth(px(240));
  editor_->setPlaceholderText(tr("Type or paste a Beam YAML pipeline here."));
  note_->setContentsMargins(px(12), px(8), px(12), px(8));
  note_->setBackgroundRole(QPalette::AlternateBase);
  note_->setAutoFillBackground(true);
  auto* column = makeColumn(this, 0);
  column->addWidget(findBar_);
  column->addWidget(editor_, 1);
  column->addWidget(note_);

  fade_.setSingleShot(true);
  connect(&fade_, &QTimer::timeout, this, [this] { editor_->setMarks(CodeEdit::Layer::Changed, {}); });
  connect(&pause_, &QTimer::timeout, this, &SourceView::commit);
  connect(editor_, &ExactEdit::typed, this, &SourceView::noteTyping);
  connect(editor_, &QPlainTextEdit::cursorPositionChanged, this, &SourceView::followCursor);
  connect(editor_, &CodeEdit::undoRequested, this, [this] { travel(&QUndoStack::undo); });
  connect(editor_, &CodeEdit::redoRequested, this, [this] { travel(&QUndoStack::redo); });
  connect(&document, &PipelineDocument::typingWanted, this, &SourceView::commit);
  connect(&document, &PipelineDocument::replaced, this, &SourceView::startOver);
  connect(&document, &PipelineDocument::changed, this, &SourceView::followDocument);
  connect(&document, &PipelineDocument::selectionChanged, this, &SourceView::followSelection);
  connect(&results, &LiveResults::reportsChanged, this, &SourceView::followReports);
}

void SourceView::noteTyping(SourceRange range, std::size_t byteCount) {
  if (!pause_.isActive() && (typedUpTo_ < range.begin || range.end < typedUpTo_)) ++typingRun_;
  typedUpTo_ = range.begin + byteCount;
  pause_.start(kTypingPauseMs);
  qApp->installEventFilter(this);
}

void SourceView::stopWaiting() {
  pause_.stop();
  qApp->removeEventFilter(this);
}

// Sees the whole application's events while typing is pending, so that no command can act on an older text.
bool SourceView::eventFilter(QObject* watched, QEvent* event) {
  const QEvent::Type type = event->type();
  if (type == QEvent::MouseButtonPress || type == QEvent::Shortcut || type == QEvent::FocusOut ||
      type == QEvent::Drop || type == QEvent::Close)
    commit();
  return QWidget::eventFilter(watched, event);
}

void SourceView::commit() {
  if (!pause_.isActive()) return;
  stopWaiting();
  const auto write = [this](Draft& draft) {
    draft.setText(editor_->bytes());
    if (StepNames step = stepAtCursor(draft.document()); !step.empty()) draft.select(std::move(step));
  };
  std::ignore = document_.edit(tr("Type in the YAML"), write, QString("yaml %1").arg(typingRun_));
  // A finished line is an undo step of its own.
  if (editor_->textCursor().block().text().trimmed().isEmpty()) ++typingRun_;
}

void SourceView::travel(void (QUndoStack::*move)()) {
  commit();
  editor_->setMarks(CodeEdit::Layer::Changed, {});
  (document_.undoStack().*move)();
  const auto& changed = editor_->marks(CodeEdit::Layer::Changed);
  if (changed.empty()) return;
  QTextCursor end = changed.front().place;
  end.clearSelection();
  editor_->goTo(end);
}

void SourceView::goTo(std::size_t byteOffset) {
  // Once the layout has given the editor its size.
  QTimer::singleShot(0, this, [this, byteOffset] { placeCursor(byteOffset); });
}

void SourceView::placeCursor(std::size_t byteOffset) {
  editor_->goTo(editor_->cursorOver({byteOffset, byteOffset}));
}

void SourceView::showEvent(QShowEvent* event) {
  if (event->spontaneous()) return;
  const StepNames known = selection_;
  followDocument();
  editor_->setMarks(CodeEdit::Layer::Changed, {});
  selection_ = known;
  QTimer::singleShot(0, this, &SourceView::followSelection);
  followReports();
}

void SourceView::startOver() {
  stopWaiting();
  const QScopedValueRollback following(following_, true);
  selection_.clear();
  schemas_.clear();
  opening_ = true;
  editor_->showBytes(isVisible() ? document_.graph().text : "");
  editor_->moveCursor(QTextCursor::Start);
  editor_->setMarks(CodeEdit::Layer::Changed, {});
}

void SourceView::followDocument() {
  if (!isVisible()) return;
  selection_ = document_.selection();  // An edit leaves the cursor alone, whatever it selects.
  if (editor_->bytes() != document_.graph().text) {
    stopWaiting();
    ++typingRun_;
    const QScopedValueRollback following(following_, true);
    const bool wasEmpty = editor_->bytes().empty();
    std::vector<CodeEdit::Mark> changed;
    for (const QTextCursor& place : editor_->showBytes(document_.graph().text)) changed.push_back({place});
    if (wasEmpty) editor_->moveCursor(QTextCursor::Start);
    editor_->setMarks(CodeEdit::Layer::Changed, std::move(changed));
    fade_.start(kChangeHighlightMs);
  }
  markSteps();
  const Document& graph = document_.graph();
  if (std::exchange(opening_, false) && !graph.parsed && !graph.diagnostics.empty())
    goTo(graph.diagnostics.front().range.begin);
}

void SourceView::followSelection() {
  if (!isVisible()) return;
  commit();
  markSteps();
  if (std::exchange(selection_, document_.selection()) == selection_) return;
  const Step* step = document_.step(document_.currentStep());
  if (step == nullptr || stepAtCursor(document_.graph()) == StepNames{step->name}) return;
  const QScopedValueRollback following(following_, true);
  placeCursor(step->node->range.end);
  placeCursor(step->node->range.begin);
}

void SourceView::followCursor() {
  explainProblems();
  if (following_ || pause_.isActive()) return;
  if (const StepNames step = stepAtCursor(document_.graph()); !step.empty()) document_.select(step);
}

/// A step's indent and dash count as its own.
StepNames SourceView::stepAtCursor(const Document& graph) const {
  auto id = graph.stepAt(editor_->cursorOffset());
  if (!id) id = graph.stepAt(graph.text.find_first_not_of(" -", editor_->cursorOffset()));
  return id ? StepNames{graph.steps[*id].name} : StepNames{};
}

void SourceView::markSteps() {
  std::vector<CodeEdit::Mark> marks;
  for (const std::string& name : document_.selection())
    marks.push_back({editor_->cursorOver(document_.step(name)->node->range)});
  editor_->setMarks(CodeEdit::Layer::Steps, std::move(marks));
}

void SourceView::followReports() {
  if (!isVisible()) return;
  for (const Step& step : document_.graph().steps)
    if (const StepReport* report = results_.report(step.name); report != nullptr && report->schema)
      schemas_.insert_or_assign(step.name, *report->schema);
  markProblems();
}

void SourceView::markProblems() {
  Problems problems = results_.problems();
  const auto outdated = std::erase_if(
      problems, [this](const Problem& problem) { return !problem.isInPlaceIn(editor_->bytes()); });
  // The marks on show have moved with the text, so they serve until the next check is done.
  if (outdated > 0 && (pause_.isActive() || results_.isBusy())) return;
  std::vector<CodeEdit::Mark> marks;
  for (const Problem& problem : problems)
    marks.push_back({underlinable(editor_->cursorOver(problem.diagnostic.range)),
                     problem.isError() ? Role::Error : Role::Warning, wordsOf(problem.diagnostic)});
  editor_->setMarks(CodeEdit::Layer::Problems, std::move(marks));
  underlined_ = std::move(problems);
  explainProblems();
}

/// Those on the cursor's line. A fault of syntax holds everything up, so it shows wherever the cursor is.
void SourceView::explainProblems() {
  const QTextBlock line = editor_->textCursor().block();
  Problems shown;
  for (std::size_t index = 0; index < underlined_.size(); ++index) {
    const QTextCursor& place = editor_->marks(CodeEdit::Layer::Problems)[index].place;
    const bool isHere =
        place.selectionStart() < line.position() + line.length() && line.position() <= place.selectionEnd();
    if (!isHere && underlined_[index].source->parsed) continue;
    Problem& problem = shown.emplace_back(underlined_[index]);
    if (!isHere)
      problem.diagnostic.message =
          tr("Line %1: %2").arg(problem.line).arg(toQt(problem.diagnostic.message)).toStdString();
  }
  note_->showProblems(std::move(shown));
}

void SourceView::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape && findBar_->isVisible()) return findBar_->dismiss();
  if (event->keyCombination() != (Qt::ControlModifier | Qt::Key_Period)) return QWidget::keyPressEvent(event);
  commit();
  note_->applyFix();
}

}  // namespace tenon::ui
