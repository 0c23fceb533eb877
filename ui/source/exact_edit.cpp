#include "ui/source/exact_edit.hpp"

#include <QMimeData>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>

#include "core/yaml/write.hpp"
#include "ui/document/text.hpp"
#include "ui/source/text_changes.hpp"

namespace tenon::ui {
namespace {

/// The ending of the line that holds `byteOffset`, or of the one before if it has none.
std::string_view lineEndingAt(std::string_view bytes, std::size_t byteOffset) {
  std::size_t ending = bytes.find_first_of("\r\n", byteOffset);
  if (ending == std::string_view::npos) ending = bytes.find_last_of("\r\n");
  if (ending == std::string_view::npos) return "\n";
  if (ending > 0 && bytes.substr(ending - 1).starts_with("\r\n")) --ending;
  return bytes.substr(ending, bytes.substr(ending).starts_with("\r\n") ? 2 : 1);
}

QTextCursor selectionOf(QTextDocument* document, int from, int to) {
  QTextCursor cursor(document);
  cursor.setPosition(from);
  cursor.setPosition(to, QTextCursor::KeepAnchor);
  return cursor;
}

QString withNewlines(QString raw) { return raw.replace(QChar::ParagraphSeparator, u'\n'); }

}  // namespace

ExactEdit::ExactEdit() {
  setUndoRedoEnabled(false);
  setLineWrapMode(NoWrap);
  setAcceptDrops(false);  // Qt moves dragged text in one edit block.
  viewport()->setAcceptDrops(false);
  connect(document(), &QTextDocument::contentsChange, this, &ExactEdit::followQt);
  // A splice can change how its neighbours show, as when it brings a CR next to an LF.
  connect(this, &QPlainTextEdit::textChanged, this, [this] {
    if (spliced_) display();
  });
}

QTextCursor ExactEdit::cursorOver(SourceRange range) const {
  return selectionOf(document(), shown_.position(range.begin), shown_.position(range.end));
}

SourceRange ExactEdit::selectedRange() const {
  return {shown_.byteOffset(textCursor().selectionStart()), shown_.byteOffset(textCursor().selectionEnd())};
}

QList<QTextCursor> ExactEdit::showBytes(std::string bytes) {
  bytes_ = std::move(bytes);
  shown_ = ShownText(bytes_);
  QTextCursor top(firstVisibleBlock());
  top.setKeepPositionOnInsert(true);
  const int left = horizontalScrollBar()->value();
  auto changed = display();
  verticalScrollBar()->setValue(top.blockNumber());
  horizontalScrollBar()->setValue(left);
  return changed;
}

void ExactEdit::typeOver(SourceRange range, std::string_view text) {
  const std::size_t end = range.begin + splice(range, text);
  display();
  setTextCursor(cursorOver({end, end}));
}

std::size_t ExactEdit::splice(SourceRange range, std::string_view text) {
  const std::string inserted = yaml::indentLines(text, 0, lineEndingAt(bytes_, range.begin));
  bytes_.replace(range.begin, range.end - range.begin, inserted);
  shown_ = ShownText(bytes_);
  spliced_ = true;
  Q_EMIT typed(range, inserted.size());
  return inserted.size();
}

// Qt reports more than what changed, such as a whole line while an input method is at work.
void ExactEdit::followQt(int position, int removedCount) {
  if (displaying_) return;
  const QStringView reported = QStringView(shown_.text()).mid(position, removedCount);
  const auto untouched = static_cast<int>(shown_.text().size() - position - reported.size());
  const QTextCursor now = selectionOf(document(), position, document()->characterCount() - 1 - untouched);
  const TextChange change = changeBetween(reported, withNewlines(now.selectedText()));
  if (change.isEmpty()) return;
  const int start = position + change.position;
  splice({shown_.byteOffset(start), shown_.byteOffset(start + change.removedCount)},
         change.inserted.toStdString());
}

QList<QTextCursor> ExactEdit::display() {
  const QScopedValueRollback displaying(displaying_, true);
  spliced_ = false;
  QList<QTextCursor> changed;
  int shift = 0;
  for (const TextChange& change : changesBetween(withNewlines(document()->toRawText()), shown_.text())) {
    const int start = change.position + shift;
    const auto length = static_cast<int>(change.inserted.size());
    selectionOf(document(), start, start + change.removedCount).insertText(change.inserted);
    changed.append(selectionOf(document(), start, start + length));
    shift += length - change.removedCount;
  }
  return changed;
}

QMimeData* ExactEdit::createMimeDataFromSelection() const {
  const auto [begin, end] = selectedRange();
  auto* data = new QMimeData;
  data->setText(toQt(std::string_view(bytes_).substr(begin, end - begin)));
  return data;
}

void ExactEdit::insertFromMimeData(const QMimeData* source) {
  if (source->hasText()) typeOver(selectedRange(), source->text().replace("\r\n", "\n").toStdString());
}

}  // namespace tenon::ui
