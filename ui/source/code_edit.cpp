#include "ui/source/code_edit.hpp"

#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QRegularExpression>
#include <QTextBlock>
#include <QToolTip>

#include "ui/document/text.hpp"

namespace tenon::ui {
namespace {

constexpr int kIndentWidth = 2;

/// A selection that ends with a line break does not take in the next line.
std::vector<QTextBlock> blocksOf(const QTextCursor& place) {
  std::vector<QTextBlock> blocks{place.document()->findBlock(place.selectionStart())};
  while (blocks.back().next().isValid() && blocks.back().next().position() < place.selectionEnd())
    blocks.push_back(blocks.back().next());
  return blocks;
}

bool touchesBlock(const QTextCursor& place, const QTextBlock& block) {
  return block.contains(place.selectionStart()) ||
         (place.selectionStart() < block.position() && block.position() < place.selectionEnd());
}

}  // namespace

CodeEdit::CodeEdit(std::function<Completion()> complete)
    : gutter_(new QWidget(this)),
      highlighter_(new YamlHighlighter(document())),
      completions_(new CompletionList(
          *this, {.complete = std::move(complete),
                  .caret = [this] { return cursorRect().translated(viewport()->pos()); },
                  .text = [this] { return bytes(); },
                  .insert = [this](SourceRange range, const std::string& text) { typeOver(range, text); }})) {
  setFrameShape(NoFrame);
  setFont(ui::font(TextStyle::Code));
  setTabStopDistance(fontMetrics().horizontalAdvance(u' ') * 4);
  gutter_->installEventFilter(this);
  connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeEdit::placeGutter);
  connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
}

void CodeEdit::setMarks(Layer layer, std::vector<Mark> marks) {
  marks_[layer] = std::move(marks);
  paintMarks();
}

void CodeEdit::goTo(const QTextCursor& place) {
  const bool inSight =
      viewport()->rect().contains(0, cursorRect(place).bottom()) && cursorRect(place).top() >= 0;
  setTextCursor(place);
  if (!inSight) centerCursor();
}

void CodeEdit::paintMarks() {
  QList<QTextEdit::ExtraSelection> selections;
  for (const Mark& mark : marks(Layer::Changed))
    for (const QTextBlock& block : blocksOf(mark.place)) {
      QTextCharFormat& format = selections.emplace_back(QTextCursor(block)).format;
      format.setBackground(tint(mark.role, 0.18));
      format.setProperty(QTextFormat::FullWidthSelection, true);
    }
  for (const Mark& mark : marks(Layer::Found))
    selections.emplace_back(mark.place).format.setBackground(tint(mark.role, 0.25));
  for (const Mark& mark : marks(Layer::Problems)) {
    QTextCharFormat& format = selections.emplace_back(mark.place).format;
    format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    format.setUnderlineColor(color(mark.role));
  }
  setExtraSelections(selections);
  gutter_->update();
}

void CodeEdit::placeGutter() {
  const int width = fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 100))) + px(24);
  if (viewportMargins().left() != width) setViewportMargins(width, 0, 0, 0);
  gutter_->setGeometry(0, 0, width, height());
}

void CodeEdit::paintGutter() {
  QPainter painter(gutter_);
  painter.fillRect(gutter_->rect(), color(Role::Surface));
  painter.setClipRect(0, 0, gutter_->width(), viewport()->height());
  for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
    const QRectF line = blockBoundingGeometry(block).translated(contentOffset());
    if (line.top() > height()) break;
    const QRectF row(0, line.top(), gutter_->width(), block.layout()->boundingRect().height());
    paintLine(painter, row.adjusted(0, 0, -px(10), 0), QString::number(block.blockNumber() + 1), font(),
              block == textCursor().block() ? color(Role::Text) : color(Role::Muted), Qt::AlignRight);
    for (const Mark& mark : marks(Layer::Steps))
      if (touchesBlock(mark.place, block))
        painter.fillRect(row.adjusted(row.width() - px(4), 0, -px(2), 0), color(mark.role));
    for (const Mark& mark : marks(Layer::Problems))
      if (block.contains(mark.place.selectionStart()))
        paintBox(painter, QRectF(px(5), row.center().y() - px(3), px(6), px(6)), px(3), color(mark.role));
  }
}

bool CodeEdit::event(QEvent* event) {
  const bool handled = ExactEdit::event(event);
  if (event->type() == QEvent::PaletteChange) {
    highlighter_->rehighlight();
    paintMarks();
  }
  return handled;
}

bool CodeEdit::viewportEvent(QEvent* event) {
  if (event->type() == QEvent::Resize) placeGutter();
  if (event->type() != QEvent::ToolTip) return ExactEdit::viewportEvent(event);
  const auto& help = dynamic_cast<QHelpEvent&>(*event);
  const int position = cursorForPosition(help.pos()).position();
  QStringList tips;
  for (const Mark& mark : marks(Layer::Problems))
    if (mark.place.selectionStart() <= position && position <= mark.place.selectionEnd())
      tips.append(mark.tip);
  QToolTip::showText(help.globalPos(), plainTip(tips.join(u'\n')), viewport());
  return true;
}

// A bar that opens above or below the text must not hide the line that is being typed.
void CodeEdit::resizeEvent(QResizeEvent* event) {
  const QRect cursor = cursorRect();
  const bool covered = cursor.top() < event->oldSize().height() && cursor.bottom() >= event->size().height();
  ExactEdit::resizeEvent(event);
  if (covered) ensureCursorVisible();
}

bool CodeEdit::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() != QEvent::Paint || watched != gutter_) return ExactEdit::eventFilter(watched, event);
  paintGutter();
  return true;
}

void CodeEdit::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (event->matches(QKeySequence::Undo))
    Q_EMIT undoRequested();
  else if (event->matches(QKeySequence::Redo))
    Q_EMIT redoRequested();
  else if (key == Qt::Key_Return || key == Qt::Key_Enter)
    breakLine();
  else if (key == Qt::Key_Tab || key == Qt::Key_Backtab)
    indentLines(key == Qt::Key_Tab);
  else
    ExactEdit::keyPressEvent(event);
  completions_->follow(*event);
}

void CodeEdit::contextMenuEvent(QContextMenuEvent* event) {
  QMenu* menu = createStandardContextMenu();
  menu->setAttribute(Qt::WA_DeleteOnClose);
  // Qt's own history is off; the window's Undo and Redo serve this view.
  for (const char* name : {"edit-undo", "edit-redo"}) delete menu->findChild<QAction*>(name);
  menu->popup(event->globalPos());
}

/// The new line starts under the last one's key, or one level deeper if that key still awaits its value.
void CodeEdit::breakLine() {
  static const QRegularExpression kLead("^ *(- +)*");
  static const QRegularExpression kOpening(R"(^[^#]*:( +[|>][-+]?)? *$)");
  const QTextBlock block = document()->findBlock(textCursor().selectionStart());
  const QString before = block.text().left(textCursor().selectionStart() - block.position());
  const qsizetype indent =
      kLead.match(before).capturedLength() + (before.contains(kOpening) ? kIndentWidth : 0);
  insertPlainText(u'\n' + QString(indent, u' '));
  ensureCursorVisible();
}

void CodeEdit::indentLines(bool deeper) {
  const QString indent(kIndentWidth, u' ');
  if (deeper && !textCursor().hasSelection()) return insertPlainText(indent);
  for (const QTextBlock& block : blocksOf(textCursor())) {
    QTextCursor start(block);
    if (deeper && block.length() > 1) start.insertText(indent);
    for (int removed = 0; !deeper && removed < kIndentWidth && block.text().startsWith(u' '); ++removed)
      start.deleteChar();
  }
}

}  // namespace tenon::ui
