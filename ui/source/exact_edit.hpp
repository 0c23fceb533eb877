// Reading the text back from a Qt editor would alter line endings, no-break spaces and invalid bytes all over
// the file. This editor keeps the bytes itself, and splices each keystroke into them.
#pragma once

#include <QPlainTextEdit>

#include "core/base/diagnostic.hpp"
#include "ui/document/shown_text.hpp"

namespace tenon::ui {

/// It has no undo history. Edit one place at a time: Qt reports an edit block as one change, middle and all.
class ExactEdit : public QPlainTextEdit {
  Q_OBJECT

 public:
  ExactEdit();

  const std::string& bytes() const { return bytes_; }
  std::size_t cursorOffset() const { return shown_.byteOffset(textCursor().position()); }
  /// A selection, which follows its text through later edits.
  QTextCursor cursorOver(SourceRange range) const;

  /// Takes bytes from elsewhere, keeping the cursor and the scroll. Returns the places that changed.
  QList<QTextCursor> showBytes(std::string bytes);
  /// As if the person had typed `text` there. Its lines get the file's ending.
  void typeOver(SourceRange range, std::string_view text);

 Q_SIGNALS:
  /// The person replaced `range` of the earlier bytes with this many.
  void typed(tenon::SourceRange range, std::size_t byteCount);

 protected:
  QMimeData* createMimeDataFromSelection() const override;
  void insertFromMimeData(const QMimeData* source) override;

 private:
  SourceRange selectedRange() const;
  std::size_t splice(SourceRange range, std::string_view text);
  void followQt(int position, int removedCount);
  QList<QTextCursor> display();

  std::string bytes_;
  ShownText shown_;
  bool displaying_ = false;
  bool spliced_ = false;  ///< Since the last `display`.
};

}  // namespace tenon::ui
