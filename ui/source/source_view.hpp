// The pipeline's text, kept in step with the document both ways. Typing reaches the document after a pause,
// or at once when anything else is about to happen.
#pragma once

#include <QTimer>
#include <map>

#include "ui/inspector/problem_note.hpp"
#include "ui/source/find_bar.hpp"

namespace tenon::ui {

/// While it is hidden it does no work.
class SourceView : public QWidget {
  Q_OBJECT

 public:
  SourceView(PipelineDocument& document, LiveResults& results);

  /// These need the view to be showing.
  void goTo(std::size_t byteOffset);
  void find() { findBar_->open(); }

 protected:
  void showEvent(QShowEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void noteTyping(SourceRange range, std::size_t byteCount);
  void stopWaiting();
  void commit();
  void travel(void (QUndoStack::*move)());
  void startOver();
  void followDocument();
  void followSelection();
  void followCursor();
  StepNames stepAtCursor(const Document& graph) const;
  void placeCursor(std::size_t byteOffset);
  void followReports();
  void markSteps();
  void markProblems();
  void explainProblems();

  PipelineDocument& document_;
  LiveResults& results_;
  CodeEdit* editor_;
  FindBar* findBar_;
  ProblemNote* note_;
  QTimer pause_;  ///< Runs while there is typing that the document has not taken.
  QTimer fade_;
  /// The last known of each step, since a half-typed line leaves the checker with no steps at all.
  std::map<std::string, Schema, std::less<>> schemas_;
  Problems underlined_;  ///< One for each of the editor's problem marks.
  StepNames selection_;  ///< The one that the cursor already answers to.
  int typingRun_ = 0;    ///< Unbroken typing in one place is one undo step.
  std::size_t typedUpTo_ = 0;
  bool opening_ = false;    ///< The pipeline has not been shown yet.
  bool following_ = false;  ///< The document is moving the cursor, not the person.
};

}  // namespace tenon::ui
