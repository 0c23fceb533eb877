#include "ui/inspector/live_edit.hpp"

#include <QKeyEvent>
#include <QScopedValueRollback>
#include <limits>

#include "ui/document/text.hpp"

namespace tenon::ui {

bool asksForHistory(const QEvent& event) {
  if (event.type() != QEvent::ShortcutOverride) return false;
  const auto& key = dynamic_cast<const QKeyEvent&>(event);
  return key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo);
}

LiveEdit::LiveEdit(Commit when, std::function<Outcome(const std::string&)> commit)
    : commit_(std::move(commit)) {
  setMaxLength(
      std::numeric_limits<int>::max());  // Qt's default would cut a long value short, and then save it.
  connect(this, &QLineEdit::textEdited, this, [this, when] {
    pending_ = true;
    if (when == Commit::EachKey) this->commit();
  });
  connect(this, &QLineEdit::editingFinished, this, &LiveEdit::commit);
}

void LiveEdit::showValue(const std::string& value) {
  if (std::exchange(value_, toQt(value)) != value_ && !committing_) revert();
}

void LiveEdit::commit() {
  if (!pending_ || committing_) return;
  const QScopedValueRollback committing(committing_, true);
  const Outcome outcome = commit_(text().toStdString());
  pending_ = !outcome;
  Q_EMIT refused(outcome ? QString() : wordsOf(outcome.error()));
}

void LiveEdit::revert() {
  setText(value_);
  if (!hasFocus()) setCursorPosition(0);
  if (std::exchange(pending_, false)) Q_EMIT refused({});
}

bool LiveEdit::event(QEvent* event) {
  if (!pending_ && asksForHistory(*event)) return false;
  const auto* key = event->type() == QEvent::ShortcutOverride ? dynamic_cast<QKeyEvent*>(event) : nullptr;
  // Before Tab picks the next control, since a new name may rebuild the form that it is in.
  if (key != nullptr && (key->key() == Qt::Key_Tab || key->key() == Qt::Key_Backtab)) commit();
  return QLineEdit::event(event);
}

void LiveEdit::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape && pending_) return revert();
  QLineEdit::keyPressEvent(event);
}

}  // namespace tenon::ui
